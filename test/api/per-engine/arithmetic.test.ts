/**
 * Each method of each family, once on each engine. This file runs under every kernel, and takes the engines that no
 * leaner kernel reaches. The answers are PARI/GP's, the reference's where a call hashes its key first, or
 * noble's for a hash to a point.
 */
import { weierstrass } from 'curvelanes/custom';
import { describe, expect, test } from 'vitest';
import { isWide } from '../../../native/generator/built-engines.ts';
import { engines, itemsInPass } from '../../../native/generator/engines.ts';
import { flipBit, fromHex, hex, range, seeded, toBytes } from '../../support/bytes.ts';
import { enginesRunBy, forcedKernel, plannedRuns, preferredEngine } from '../../support/engines.ts';
import { groupCalled } from '../../support/hashing.ts';
import { withTables } from '../../support/key-tables.ts';
import { primeField } from '../../support/reference/field.ts';
import { everySubject, familyModules } from '../../support/subjects.ts';
import { given, nonEmpty } from '../../support/suites.ts';
import { affineOf, multiplesOn } from '../../support/vectors.ts';
import { bucketsAnswered } from '../../support/weierstrass/buckets.ts';
import { argumentsOf } from '../../support/weierstrass/custom-curves.ts';

/** No row of the table is in these families, so each runs a named curve as a custom one. */
const STAND_INS = { generic448: 'wei448', generic584: 'p521' };

function subjectsIn({ name }) {
  const standIn = everySubject.find(({ id }) => id === STAND_INS[name]);
  if (standIn) return [{ ...standIn, curve: weierstrass(argumentsOf(standIn.row)), familyModule: familyModules[name] }];
  return everySubject.filter(({ family }) => family.name === name);
}

const repeated = (list, count: number) => range(count).map((i) => nonEmpty(list)[i % list.length]);

/** Gives `call` each item alone, or all in one batch of `count`. Neighbours differ, so a swap of lanes shows. */
function inBatches(items, count: number, call): () => void {
  const batches = count === 1 ? nonEmpty(items).map((item) => [item]) : [repeated(items, count)];
  return () => {
    for (const batch of batches) expect(call(batch).map(hex)).toEqual(batch.map(({ answer }) => hex(answer)));
  };
}

const publicKeys = (curve, items, count: number) =>
  inBatches(items, count, (batch) => curve.getPublicKeyEach(batch.map(({ secretKey }) => secretKey)));

const secrets = (curve, items, count: number) => inBatches(items, count, curve.deriveSecretEach);

const prepared = (curve, items) =>
  items.map((item) => ({ ...item, publicKey: curve.preparePublicKey(item.publicKey) }));

const casesOn = (id: string) =>
  multiplesOn(id).cases.map(({ k, P, kP }) => ({ k: BigInt(k), P: affineOf(P), kP: affineOf(kP) }));

/** As many as the widest engine has lanes. */
const secretKeysOn = ({ id, reference, size }) =>
  range(8).map((i) => reference.secretKeyFrom(seeded(`${id} ${i}`, size)));

function montgomeryExchanges({ id, row, size }) {
  const { cases, clamped } = multiplesOn(id);
  if (row.clamp) {
    const items = clamped.map(({ scalar, u, out }) => [scalar, u, out].map(fromHex));
    return items
      .map(([secretKey, publicKey, answer]) => ({ secretKey, publicKey, answer }))
      .filter(({ answer }) => answer.some(Boolean));
  }
  // These curves multiply the key by their cofactor.
  return cases.map(({ k, P, kP }) => ({
    secretKey: toBytes(primeField(row.r).div(BigInt(k), row.h), size),
    publicKey: toBytes(BigInt(P), size),
    answer: toBytes(BigInt(kP), size),
  }));
}

function edwardsExchanges(subject) {
  const { id, group, reference } = subject;
  const points = repeated(casesOn(id).toReversed(), 8).map(({ kP }) => group.Point.fromAffine(kP).toBytes());
  return secretKeysOn(subject).map((secretKey, i) => ({
    secretKey,
    publicKey: points[i],
    answer: reference.deriveSecret(secretKey, points[i]),
  }));
}

const weierstrassExchanges = ({ id, group: { Fp, Fr, encode } }) =>
  casesOn(id).map(({ k, P, kP }) => ({ secretKey: Fr.toBytes(k), publicKey: encode(P), answer: Fp.toBytes(kP.x) }));

function keysByReference(subject, count: number) {
  const items = secretKeysOn(subject).map((secretKey) => ({
    secretKey,
    answer: subject.reference.getPublicKey(secretKey),
  }));
  return publicKeys(subject.curve, items, count);
}

function multiplesBy(call: string, { id, curve: { Point } }) {
  const cases = nonEmpty(casesOn(id));
  const points = cases.map(({ P }) => Point.fromAffine(P));
  return () => expect(cases.map(({ k }, i) => points[i][call](k).toAffine())).toEqual(cases.map(({ kP }) => kP));
}

function multiplesInBatches({ id, form, curve: { Point } }, count: number) {
  const pointOf = (P) => Point.fromAffine(form === 'montgomery' ? { u: BigInt(P) } : affineOf(P));
  const items = multiplesOn(id).cases.map(({ k, P, kP }) => ({
    k: BigInt(k),
    P: pointOf(P),
    answer: pointOf(kP).toBytes(),
  }));
  const column = (batch, name: string) => batch.map((item) => item[name]);
  return inBatches(items, count, (batch) =>
    Point.multiplyEach(column(batch, 'P'), column(batch, 'k')).map((P) => P.toBytes()),
  );
}

const both =
  (...actions) =>
  () => {
    for (const action of actions) action();
  };

function longSum({ id, form, curve: { Point }, group, familyModule }) {
  const cases = casesOn(id);
  const points = repeated(
    cases.map(({ P }) => Point.fromAffine(P)),
    64,
  );
  const terms = repeated(cases, points.length);
  const products = terms.map(({ kP }) => kP);
  const expected =
    form === 'edwards'
      ? products
          .map((P) => group.Point.fromAffine(P))
          .reduce((P, Q) => P.add(Q))
          .toAffine()
      : products.reduce(group.add);
  return () => {
    const sum = Point.msm(
      points,
      terms.map(({ k }) => k),
    );
    if (form === 'weierstrass') expect(bucketsAnswered(familyModule)).toBe(true);
    expect(sum.toAffine()).toEqual(expected);
  };
}

function expectVerdicts({ curve, sample }, key): void {
  const { signature, message } = sample();
  expect([message, flipBit(message, 0)].map((text) => curve.verify(signature, text, key))).toEqual([true, false]);
}

const keyWithTable = ({ curve, sample }) => curve.preparePublicKey(sample().publicKey, { precompute: true });

const verdictsBy = (size: 'small' | 'wide') => (subject) => {
  const [{ publicKey }] = withTables(subject.curve, [subject.sample()], size);
  return () => expectVerdicts(subject, publicKey);
};

const secretsBy =
  (size: 'small' | 'wide') =>
  ({ curve, sample }) => {
    const { secretKey, peerKey, shared } = sample();
    const [{ publicKey }] = withTables(curve, [{ publicKey: peerKey }], size);
    return () => expect(curve.deriveSecret(secretKey, publicKey)).toEqual(shared);
  };

const BY_TABLES = {
  key_comb: secretsBy('small'),
  key_comb_vartime: verdictsBy('small'),
  key_windows: secretsBy('wide'),
  key_windows_vartime: verdictsBy('wide'),
  key_windows_table: (subject) => () => verdictsBy('wide')(subject)(),
};

function hashesInBatches({ id }, count: number) {
  const { group, hasher } = groupCalled(id);
  const items = range(3)
    .map((i) => seeded(`message ${i}`, 10))
    .map((message) => ({ message, answer: hasher[count > 1 ? 'hashToCurve' : 'encodeToCurve'](message, { DST: id }) }))
    .map(({ message, answer }) => ({ message, answer: answer.toBytes() }));
  // hashToCurve takes two roots, which would fill a vector of two lanes.
  const hashed = (messages) =>
    count > 1 ? group.hashToCurveEach(messages, { dst: id }) : [group.encodeToCurve(messages[0], { dst: id })];
  return inBatches(items, count, (batch) => hashed(batch.map(({ message }) => message)).map((P) => P.toBytes()));
}

/** For each form and method: a function that prepares the inputs, and returns the calls to watch. */
const METHODS = {
  montgomery: {
    ladder: (subject, count) =>
      both(multiplesInBatches(subject, count), secrets(subject.curve, montgomeryExchanges(subject), count)),
    fixed_base: keysByReference,
  },
  edwards: {
    fixed_base: keysByReference,
    multiply: multiplesInBatches,
    root: (subject, count) => secrets(subject.curve, edwardsExchanges(subject), count),
    inverse_root: hashesInBatches,
    wnaf_vartime: (subject) => multiplesBy('multiplyUnsafe', subject),
    buckets_vartime: longSum,
    ...BY_TABLES,
  },
  weierstrass: {
    fixed_base({ id, curve, group: { G, Fr, encode } }, count) {
      const ofBase = casesOn(id).filter(({ P }) => P.x === G.x && P.y === G.y);
      return publicKeys(
        curve,
        ofBase.map(({ k, kP }) => ({ secretKey: Fr.toBytes(k), answer: encode(kP) })),
        count,
      );
    },
    multiply: (subject, count) =>
      both(
        multiplesInBatches(subject, count),
        secrets(subject.curve, prepared(subject.curve, weierstrassExchanges(subject)), count),
      ),
    root: (subject, count) => secrets(subject.curve, weierstrassExchanges(subject), count),
    add({ id, curve: { Point }, group }) {
      const cases = casesOn(id);
      const pairs = cases.map(({ P, kP }) => [P, kP].map((each) => Point.fromAffine(each)));
      const plain = (point) => (point.is0() ? null : point.toAffine());
      return () => expect(pairs.map(([P, Q]) => plain(P.add(Q)))).toEqual(cases.map(({ P, kP }) => group.add(P, kP)));
    },
    inverse_root: hashesInBatches,
    wnaf_vartime: (subject) => multiplesBy('multiplyUnsafe', subject),
    buckets_vartime: longSum,
    key_table: (subject) => () => expectVerdicts(subject, keyWithTable(subject)),
    ...BY_TABLES,
  },
};

/** The other methods that those calls may need. */
const HELPERS = {
  buckets_vartime: ['add'],
  inverse_root: ['add'],
  root: ['multiply', 'ladder', 'wnaf_vartime'],
  key_table: ['root', 'wnaf_vartime', 'key_comb_vartime'],
  key_comb_vartime: ['root'],
  key_windows_vartime: ['root'],
  key_windows_table: ['root', 'key_comb_vartime'],
};

/** Lanes that take a single item too have another loop for it. A stand-in is a custom curve, which cannot reach that. */
function withVectors(run) {
  if (run.count > 1 || isWide(run.method) || itemsInPass(engines[run.engine]) === 1) return [run];
  return [...(run.family.name in STAND_INS ? [] : [run]), { ...run, count: 16 }];
}

const runs = plannedRuns()
  .filter(({ kernel }) => kernel === forcedKernel)
  .flatMap(withVectors);

if (runs.length === 0) given(false, 'Leaner kernels reach all its engines on this CPU').test(forcedKernel);

describe.each([...new Set(runs.map(({ family }) => family))])('$name', (family) => {
  const subjects = subjectsIn(family);

  test.each(runs.filter((run) => run.family === family))('$method on $engine', ({ method, engine, count }) => {
    const helpers = (HELPERS[method] ?? []).map((helper) => preferredEngine(family, helper, count));
    for (const subject of nonEmpty(subjects.filter(({ form }) => method in METHODS[form]))) {
      const ran = [...enginesRunBy(METHODS[subject.form][method](subject, count))];
      expect(
        ran.filter((name) => name === engine || !helpers.includes(name)),
        subject.id,
      ).toEqual([engine]);
    }
  });
});
