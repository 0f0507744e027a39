/** For each batch call of one curve of each kind: good and bad items of every sort, and batches drawn from them. */
import { REQUEST_BYTES } from '../../native/abi/frame.ts';
import { outcomeOf } from './answers.ts';
import { flipBit, range, seeded } from './bytes.ts';
import { subjects } from './subjects.ts';
import { schnorrSubject } from './weierstrass/schnorr.ts';
import { subjectsCalled } from './weierstrass/subjects.ts';

/** The last but one is streamed or not by what came before it, and the last always is. */
const MESSAGE_LENGTHS = [0, 32, 129, 1000, REQUEST_BYTES >> 1, REQUEST_BYTES + 1];
const RECOVERED = { format: 'recovered' };
const SHORT = new Uint8Array(5);

function callsOf({ id, curve, group, reference, sample, badKeys, badSecrets }) {
  const signers = () =>
    MESSAGE_LENGTHS.map((length, i) => ({ ...sample(i % 3), message: seeded(`mixed ${i}`, length) }));
  const secretForms = (key) => [key, curve.prepareSecretKey(key)];
  const publicForms = (key) => [key, curve.preparePublicKey(key), curve.preparePublicKey(key, { precompute: true })];
  const wrongSecrets = [SHORT, ...badSecrets.slice(0, 2)];
  const wrongKeys = [SHORT, ...badKeys.slice(0, 2)];
  const withEach = (item, field: string, values) => values.map((value) => ({ ...item, [field]: value }));

  const calls = {
    getPublicKeyEach: {
      single: (key) => curve.getPublicKey(key),
      sorts: () => signers().map((s) => ({ good: secretForms(s.secretKey), bad: wrongSecrets })),
    },
    deriveSecretEach: {
      single: (item) => curve.deriveSecret(item.secretKey, item.publicKey),
      sorts: () =>
        signers().map(({ secretKey, peerKey }) => ({
          good: publicForms(peerKey).flatMap((publicKey) =>
            withEach({ publicKey }, 'secretKey', secretForms(secretKey)),
          ),
          bad: [
            ...withEach({ secretKey }, 'publicKey', wrongKeys),
            ...withEach({ publicKey: peerKey }, 'secretKey', wrongSecrets),
          ],
        })),
    },
    signEach: {
      single: ({ message, secretKey, ...fixed }) =>
        curve.sign(message, secretKey, id === 'schnorr' ? fixed.auxRand : fixed),
      sorts: () =>
        signers().map(({ message, secretKey, fixed }, i) => {
          const entropy = curve.recoverEach && i % 2 ? { extraEntropy: seeded(`entropy ${i}`, 32) } : {};
          const item = { message, ...fixed, ...entropy };
          return {
            good: withEach(item, 'secretKey', secretForms(secretKey)),
            bad: withEach(item, 'secretKey', wrongSecrets),
          };
        }),
    },
    verifyEach: {
      single: (item) => curve.verify(item.signature, item.message, item.publicKey),
      sorts: () =>
        signers().map(({ message, secretKey, publicKey, fixed }) => {
          const signature = reference.sign(message, secretKey, fixed);
          const good = withEach({ signature, message }, 'publicKey', publicForms(publicKey));
          const forgeries = [SHORT, flipBit(signature, 9), flipBit(signature, 8 * (group.size + 9))];
          return {
            good,
            bad: [
              ...good.flatMap((item) => withEach(item, 'signature', forgeries)),
              ...withEach(good[0], 'publicKey', wrongKeys),
            ],
          };
        }),
    },
    recoverEach: {
      single: (item) => curve.recoverPublicKey(item.signature, item.message),
      sorts: () =>
        signers().map(({ message, secretKey }) => {
          const signature = reference.sign(message, secretKey, RECOVERED);
          const forgeries = [SHORT, signature.map(() => 0), signature.with(0, 0xff)];
          return { good: [{ signature, message }], bad: withEach({ message }, 'signature', forgeries) };
        }),
    },
  };
  return Object.entries(calls).filter(([name]) => name in curve);
}

function mixerOf(curve, id: string, name: string, { single, sorts }) {
  const refusal = name === 'verifyEach' ? false : null;
  const answers = new Map();
  let made = null;

  return {
    ...{ id, curve, name, refusal },

    /** One item in 16 may have a long message. */
    draw(label: string, count: number, isBad: (index: number, dice: number) => boolean = () => false) {
      made ??= sorts();
      const dice = seeded(`${id} ${name} ${label}`, 3 * count + 1);
      return range(count).map((i) => {
        const [sort, form, fate] = dice.subarray(3 * i);
        const list = made[sort % (sort < 16 ? made.length : made.length - 2)][isBad(i, fate) ? 'bad' : 'good'];
        return list[form % list.length];
      });
    },

    /** What the single call gives, with null if it throws. */
    singleAnswer(item) {
      if (!answers.has(item)) {
        const outcome = outcomeOf(() => single(item));
        answers.set(item, /^INVALID_(SECRET_KEY|PUBLIC_KEY|SIGNATURE)$/.test(outcome) ? null : outcome);
      }
      return answers.get(item);
    },
  };
}

export const mixers = [
  ...subjects.filter(({ id }) => ['x25519', 'ed25519'].includes(id)),
  ...subjectsCalled('p256', 'custom, 161 bits, h = 8'),
  schnorrSubject,
].flatMap((subject) => callsOf(subject).map(([name, call]) => mixerOf(subject.curve, subject.id, name, call)));
