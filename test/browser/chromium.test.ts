/** The browser bundle in headless Chromium, against the reference's answers. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { REQUEST_BYTES } from '../../native/abi/frame.ts';
import { bundle, openSite } from '../support/browser.ts';
import { flipBit, hex, seeded } from '../support/bytes.ts';
import { table } from '../support/table.ts';

/** Bytes cross into the page and back as { hex }. */
const PAGE = `
  import { getCurve } from 'curvelanes/all';
  import { exportSecretKey, importKey } from 'curvelanes/keys';
  import { privateNegate } from 'curvelanes/compat/tiny-secp256k1';
  import { secp256k1 } from 'curvelanes/compat/noble/secp256k1.js';
  const curve = getCurve('secp256k1');
  const adapters = {
    negatedKey: (secret) => secp256k1.getPublicKey(privateNegate(importKey(exportSecretKey(curve, secret, 'pem'), { curves: [curve] }).secretKey)),
  };
  const revive = (_, value) => (value?.hex === undefined ? value : Uint8Array.from(value.hex.match(/../g) ?? [], (pair) => parseInt(pair, 16)));
  const show = (_, value) => (value instanceof Uint8Array ? Array.from(value, (byte) => byte.toString(16).padStart(2, '0')).join('') : value);
  globalThis.call = async (id, name, json) => {
    try {
      return JSON.stringify(await (adapters[name] ?? getCurve(id)[name])(...JSON.parse(json, revive)), show);
    } catch (error) {
      return JSON.stringify({ code: error.code, message: error.message });
    }
  };`;

let site = null;
beforeAll(async () => {
  site = await openSite(bundle(PAGE));
});
afterAll(() => site?.close());

async function openPage(prelude: string) {
  const page = await site.browser.newPage();
  await page.goto(site.url);
  await page.evaluate(`${prelude}; import('/bundle.js').then(() => {})`);
  return async (id: string, name: string, ...args) => {
    const json = JSON.stringify(args, (_, value) => (value instanceof Uint8Array ? { hex: hex(value) } : value));
    return JSON.parse(await page.evaluate(`call(...${JSON.stringify([id, name, json])})`));
  };
}

describe.each([
  ['as it is', ''],
  ['without Uint8Array.fromHex', 'delete Uint8Array.fromHex'],
])('Chromium %s', (_, prelude) => {
  let call = null;
  beforeAll(async () => {
    call = await openPage(prelude);
  });

  describe.each(table)('$id', ({ id, sample, samples, reference, badKeys }) => {
    test('runs on wasm', async () => {
      expect(await call(id, 'backend')).toEqual({ kind: 'wasm', kernel: 'wasm' });
    });

    test.each([1, 37])('%i at a time', async (count) => {
      const items = samples(count).map(({ fixed, ...item }) => ({ ...item, ...fixed }));
      const all = (field: string) => items.map((item) => hex(item[field]));
      expect(
        await call(
          id,
          'getPublicKeyEach',
          items.map(({ secretKey }) => secretKey),
        ),
      ).toEqual(all('publicKey'));
      expect(
        await call(
          id,
          'deriveSecretEach',
          items.map((item) => ({ ...item, publicKey: item.peerKey })),
        ),
      ).toEqual(all('shared'));
      expect(await call(id, 'signEach', items)).toEqual(all('signature'));
      expect(await call(id, 'verifyEach', items)).toEqual(items.map(() => true));
      const forged = items.with(0, { ...items[0], signature: flipBit(items[0].signature, 300) });
      expect(await call(id, 'verifyEach', forged)).toEqual(items.map((_, i) => i > 0));
    });

    test('an asynchronous batch', async () => {
      const items = samples(9).with(4, { ...sample(4), message: Uint8Array.of(1) });
      expect(await call(id, 'verifyEachAsync', items)).toEqual(items.map((_, i) => i !== 4));
    });

    test('a long message', async () => {
      const { secretKey, fixed } = sample();
      const message = seeded('long', 2 * REQUEST_BYTES);
      expect(await call(id, 'sign', message, secretKey, fixed)).toBe(hex(reference.sign(message, secretKey, fixed)));
    });

    test('a bad key is refused, and new keys are good', async () => {
      expect(await call(id, 'deriveSecret', sample().secretKey, badKeys[0])).toMatchObject({
        code: 'INVALID_PUBLIC_KEY',
      });
      const { secretKey, publicKey } = await call(id, 'keygen');
      expect(hex(reference.getPublicKey(Buffer.from(secretKey, 'hex')))).toBe(publicKey);
    });
  });
});

test('key files and the adapters run in a bundle', async () => {
  const { id, sample } = table.find((each) => each.id === 'secp256k1');
  const call = await openPage('');
  expect(await call(id, 'negatedKey', sample().secretKey)).toBe(hex(flipBit(sample().publicKey, 0)));
});

test('a Content-Security-Policy that forbids wasm gets an error that names the fix', async () => {
  const call = await openPage(
    `document.head.innerHTML = '<meta http-equiv="Content-Security-Policy" content="script-src \\'self\\'">'`,
  );
  expect(await call(table[0].id, 'keygen')).toEqual({
    code: 'BACKEND_UNAVAILABLE',
    message: expect.stringContaining("'wasm-unsafe-eval'"),
  });
});
