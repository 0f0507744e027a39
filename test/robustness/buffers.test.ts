/** Arrays and objects that change, or lie, while a call is reading them. */
import { describe, expect, test } from 'vitest';
import { REQUEST_BYTES } from '../../native/abi/frame.ts';
import { hex, seeded } from '../support/bytes.ts';
import { callsOf, mapValues, shown } from '../support/calls.ts';
import { expectError } from '../support/errors.ts';
import { representatives } from '../support/subjects.ts';

const over = (buffer, bytes: Uint8Array) => {
  const view = new Uint8Array(buffer);
  view.set(bytes);
  return view;
};
const resizable = (bytes) => over(new ArrayBuffer(bytes.length, { maxByteLength: 2 * bytes.length + 8 }), bytes);
const detach = (bytes) => {
  structuredClone(bytes.buffer, { transfer: [bytes.buffer] });
  return bytes;
};
const fail = () => {
  throw new Error("the library ran a caller's code");
};

class Liar extends Uint8Array {}
for (const key of ['length', 'byteLength', 'byteOffset', 'buffer', 'subarray', 'slice', 'set', Symbol.iterator]) {
  Object.defineProperty(Liar.prototype, key, { get: fail });
}

const HONEST_CONTENTS = {
  resizable,
  shared: (bytes) => over(new SharedArrayBuffer(bytes.length), bytes),
  growable: (bytes) => over(new SharedArrayBuffer(bytes.length, { maxByteLength: 2 * bytes.length + 8 }), bytes),
  'lying subclass': (bytes) => new Liar(bytes),
};

const GONE = {
  detached: (bytes) => detach(new Uint8Array(bytes)),
  'out of bounds': (bytes) => {
    const view = new Uint8Array(resizable(bytes).buffer, 1, bytes.length - 1);
    view.buffer.resize(0);
    return view;
  },
};

/** A refusal is a coded error, a null or a false. */
function isRefused(run): boolean {
  try {
    return !run();
  } catch (error) {
    return error.name === 'CurveError' && error.code.startsWith('INVALID_');
  }
}

describe.each(representatives)('$id', (subject) => {
  const { curve, sample, samples, reference } = subject;

  describe.each(callsOf(subject, 1))('$name', ({ given, answer, run }) => {
    test.each(Object.entries(HONEST_CONTENTS))('reads %s arrays', (_, convert) => {
      expect(shown(run(mapValues(given, convert)))).toBe(shown(answer));
    });

    test.each(Object.entries(GONE))('refuses %s arrays, and the next call works', (_, convert) => {
      for (const [field, bytes] of Object.entries(given)) {
        expect(
          isRefused(() => run({ ...given, [field]: convert(bytes) })),
          field,
        ).toBe(true);
      }
      expect(shown(run(given))).toBe(shown(answer));
    });

    test('refuses a proxy of an array', () => {
      for (const [field, bytes] of Object.entries(given)) {
        expectError(() => run({ ...given, [field]: new Proxy(bytes, {}) }), 'INVALID_ARGUMENT', field);
      }
    });
  });

  test.each(Object.entries(HONEST_CONTENTS))('streams a long message from %s arrays', (_, convert) => {
    const { secretKey, publicKey, fixed } = sample();
    const message = seeded('long', 2 * REQUEST_BYTES + 1);
    const signature = curve.sign(convert(message), secretKey, fixed);
    expect(hex(signature)).toBe(hex(reference.sign(message, secretKey, fixed)));
    expect(curve.verify(signature, convert(message), publicKey)).toBe(true);
  });

  // A pending fs.read can do this to any buffer. One nonce under two challenges would give away the key.
  // ECDSA reads its message once.
  if (subject.form !== 'weierstrass')
    test('a long message that changes between its two readings is not signed', () => {
      const { secretKey, fixed } = sample();
      const message = seeded('long', 2 * REQUEST_BYTES);
      const { buffer } = subject.familyModule.instance;
      // The window's copy is the one moment in a call at which a test can act.
      buffer.set = (bytes, offset) => {
        Uint8Array.prototype.set.call(buffer, bytes, offset);
        if (bytes.buffer === message.buffer) message[0]++;
      };
      try {
        expectError(() => curve.sign(message, secretKey, fixed), 'INVALID_ARGUMENT', 'message changed');
        const items = [message, sample().message].map((each) => ({ message: each, secretKey, ...fixed }));
        expect(curve.signEach(items).map(hex)).toEqual([null, hex(sample().signature)]);
      } finally {
        delete buffer.set;
      }
    });

  /** Nine items to sign, the last of whose getters first runs `meddle` on the list. */
  function meddled(meddle, convert = (item) => item) {
    const items = samples(9).map(({ message, secretKey, fixed }) => convert({ message, secretKey, ...fixed }));
    const { message } = items[8];
    Object.defineProperty(items[8], 'message', {
      get() {
        meddle(items);
        return message;
      },
    });
    return items;
  }
  const signatures = () => samples(9).map(({ signature }) => hex(signature));

  test('a getter may call back into the library', () => {
    const items = meddled(() => expect(curve.verifyEach(samples(20))).toEqual(Array(20).fill(true)));
    expect(curve.signEach(items).map(hex)).toEqual(signatures());
  });

  test("a getter that resizes an earlier item's key spoils only that item", () => {
    const meddle = (items) => {
      items[1].secretKey.buffer.resize(subject.size - 1);
      items[2].secretKey.buffer.resize(subject.size + 1);
    };
    const items = meddled(meddle, (item) => ({ ...item, secretKey: resizable(item.secretKey) }));
    expect(curve.signEach(items).map(hex)).toEqual(signatures().with(1, null).with(2, null));
  });

  test("a getter that destroys an earlier item's key gets an error, not a signature by zeros", () => {
    const items = meddled(
      (all) => all[3].secretKey.destroy(),
      (item) => ({ ...item, secretKey: curve.prepareSecretKey(item.secretKey) }),
    );
    expectError(() => curve.signEach(items), 'KEY_DESTROYED', 'items[3]');
  });

  test('a getter that changes the list, or throws, corrupts nothing', () => {
    expect(curve.signEach(meddled((items) => items.splice(0))).map(hex)).toEqual(signatures());
    expect(() => curve.signEach(meddled(fail))).toThrow("caller's code");
    expect(
      curve
        .signEach(
          new Proxy(
            meddled(() => {}),
            {},
          ),
        )
        .map(hex),
    ).toEqual(signatures());
  });

  test('a call with no stack left fails with an error, and the next one works', () => {
    const { secretKey, fixed } = sample();
    const message = seeded('deep', 2 * REQUEST_BYTES);
    const expected = hex(reference.sign(message, secretKey, fixed));
    const deepest = () => {
      try {
        return deepest();
      } catch {
        return curve.sign(message, secretKey, fixed);
      }
    };
    expect(hex(deepest())).toBe(expected);
    expect(hex(curve.sign(message, secretKey, fixed))).toBe(expected);
  });
});
