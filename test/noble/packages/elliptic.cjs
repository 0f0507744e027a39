const { bytes, each, edges, record, run } = require('./record.cjs');

const shownPoint = (point) => [point.type, Object.keys(point), point.inf || point.encode('hex')];
const shownSignature = (signature) => [signature.toDER('hex'), signature.recoveryParam];

async function named(elliptic, id, count) {
  const ec = new elliptic.ec(id);
  const { n, ...lists } = edges[id];
  const [signatures, encodings, scalars] = [lists.signatures, lists.encodings, lists.scalars].map((list) =>
    list.slice(0, count),
  );
  const number = (value) => new ec.n.constructor(value.toString(16), 16);
  const pair = ({ r, s }) => ({ r: number(r), s: number(s) });
  const verify = (signed) => ec.verify(bytes(signed.digest), pair(signed), signed.key, 'hex');
  const recover = (signed, bit) => shownPoint(ec.recoverPubKey(bytes(signed.digest), pair(signed), bit));
  const [good] = signatures;
  const [Q, key] = [ec.curve.decodePoint(good.key, 'hex'), ec.keyFromPrivate(number(scalars[0]))];
  const wide = [0n, n, n + 1n, n * n - 1n].slice(0, count);

  await each(`secret ${id} public key`, [...scalars, ...wide], (k) => shownPoint(ec.g.mul(number(k))));
  await each(`secret ${id} multiply`, [...scalars, ...wide], (k) => shownPoint(Q.mul(k.toString(16))));
  await each(`secret ${id} sign`, scalars, (k) => shownSignature(ec.sign(good.digest, number(k), { canonical: true })));
  await each(`secret ${id} sign, by digest`, [[], [0, 0, 1], Array(70).fill(255)], (m) => shownSignature(key.sign(m)));
  await each(`secret ${id} sign, by nonce`, [2n, 0xffffn], (k) =>
    shownSignature(key.sign('01', { k: () => number(k) })),
  );
  await record(`secret ${id} derive`, () => key.derive(Q).toString(16));
  await record(`public valid ${id}`, () => verify(good));
  await record(`public ${id} recover`, () => recover(good, 0));
  await record(`public ${id} decode`, () => shownPoint(ec.curve.decodePoint(encodings[0], 'hex')));
  await each(`${id} verify`, signatures, verify);
  for (const bit of [1, 2]) await each(`${id} recover ${bit}`, signatures, (signed) => recover(signed, bit));
  await each(`${id} decode`, encodings, (point) => shownPoint(ec.curve.decodePoint(point, 'hex')));
  if (count) return;

  await each(
    `${id} strange scalar`,
    [number(-5n), number(n ** 3n), number(7n).toRed(ec.curve.red), 5, 'zz', undefined],
    (k) => [ec.g, Q].map((point) => shownPoint(point.mul(k))),
  );
  const falseTable = [Q.getX(), Q.getY(), { naf: { wnd: 4, points: Array(15).fill([ec.g.getX(), ec.g.getY()]) } }];
  const strange = [ec.curve.point(null, null), ec.curve.point(Q.x, Q.x), ec.curve.pointFromJSON(falseTable)];
  await each(`${id} strange point`, strange, (point) => shownPoint(point.mul(key.priv)));
  await each(`${id} strange key`, strange, (point) => ec.verify(good.digest, pair(good), point));
  await record(`${id} validate`, () => key.validate());
  const { g } = ec.curve;
  ec.curve.g = Q;
  await record(`${id} another generator`, () => shownPoint(Q.mul(key.priv)));
  ec.curve.g = g;
}

run(async (elliptic) => {
  for (const id of ['secp256k1', 'p256']) await named(elliptic, id);
  // elliptic is slow on these, and runs the same code as on P-256.
  for (const id of ['p384', 'p521']) await named(elliptic, id, 1);
  await each('other curve', ['p192', 'ed25519'], (id) => {
    const key = new elliptic.ec(id).keyFromPrivate('0123456789abcdef');
    return [shownSignature(key.sign('01')), key.verify('01', key.sign('01'))];
  });
});
