/** Every call outside the table of targets that node:crypto or noble has too. The aim is only not to be slower. */
import { curves } from '../native/generator/curves.ts';
import { callsOf, rotating } from './calls.ts';
import { type Entry, quotient, type Reading } from './figure.ts';
import { type Answer, answerText, type Input, makeInputs } from './inputs.ts';
import { measure } from './measure.ts';
import { loadCurve } from './ours.ts';
import { peersOn } from './peers/index.ts';
import { nobleCurves } from './peers/noble.ts';
import { signsRandomly } from './peers/peer.ts';
import { OPERATIONS, optionsFor, type Row, rows } from './targets.ts';

const INPUTS = 16;

type Call = (index: number) => unknown;

/** The least lead of any backend over any peer. */
function leastLead(ours: readonly Call[], peers: readonly [name: string, call: Call][], rounds: number): Reading {
  const calls = [...ours, ...peers.map(([, call]) => call)];
  const times = measure(
    calls.map((call) => ({ name: '', items: 1, run: rotating(call, INPUTS) })),
    rounds,
  );
  const [own, others] = [times.slice(0, ours.length), times.slice(ours.length)];
  const fastest = Math.min(...others);
  const reading = quotient(fastest, Math.max(...own));
  return { ...reading, least: 1, beside: `${reading.beside}; ${peers[others.indexOf(fastest)][0]}` };
}

function keyOperation(row: Row, backends: readonly string[], rounds: number): Reading {
  const copies = backends.map((backend) => loadCurve(row.curve, backend));
  const inputs = makeInputs(copies[0], row).slice(0, INPUTS);
  const ours = copies.map((curve) => callsOf(curve, row, inputs).single);
  const peers = peersOn(row)
    .filter(([name]) => name === 'node:crypto' || name === 'noble')
    .map(([name, { prepare, isRight }]): [string, Call] => {
      const calls = inputs.map(prepare);
      const agrees = (answer: Answer, i: number): boolean =>
        row.operation === 'sign' && signsRandomly(copies[0])
          ? copies[0].verify(answer as Uint8Array, inputs[i].message, inputs[i].publicKey, row.options)
          : answerText(answer) === answerText(ours[0](i));
      if (!isRight && !calls.every((call, i) => agrees(call(), i)))
        throw new Error(`${name} disagrees on ${row.curve} ${row.operation}`);
      return [name, (i) => calls[i]()];
    });
  return leastLead(ours, peers, rounds);
}

interface Point {
  add(other: Point): Point;
  double(): Point;
  negate(): Point;
  equals(other: Point): boolean;
  multiply(k: bigint): Point;
  multiplyUnsafe(k: bigint): Point;
  toBytes(): Uint8Array;
}

/** What both libraries spell alike. */
interface Shared {
  keygen(): unknown;
  readonly utils: { isValidPublicKey(bytes: Uint8Array): boolean };
  readonly Point: { fromBytes(bytes: Uint8Array): Point };
}

interface Operands {
  readonly curve: Shared;
  readonly bytes: Uint8Array;
  readonly p: Point;
  readonly q: Point;
  readonly k: bigint;
}

/** Both libraries keep a point's affine form once it is known, so the one to encode is a fresh sum. */
const SMALL_CALLS: Readonly<Record<string, (operands: Operands) => unknown>> = {
  keygen: ({ curve }) => curve.keygen(),
  isValidPublicKey: ({ curve, bytes }) => curve.utils.isValidPublicKey(bytes),
  fromBytes: ({ curve, bytes }) => curve.Point.fromBytes(bytes),
  add: ({ p, q }) => p.add(q),
  'add and toBytes': ({ p, q }) => p.add(q).toBytes(),
  double: ({ p }) => p.double(),
  negate: ({ p }) => p.negate(),
  equals: ({ p, q }) => p.equals(q),
  multiply: ({ p, k }) => p.multiply(k),
  multiplyUnsafe: ({ p, k }) => p.multiplyUnsafe(k),
};

function smallCall(id: string, name: string, backends: readonly string[], rounds: number): Reading {
  const copies = backends.map((backend) => loadCurve(id, backend));
  const inputs = makeInputs(copies[0]).slice(0, INPUTS);
  const scalar = ({ signature }: Input): bigint => BigInt(`0x${answerText(signature)}`) % copies[0].params.r;
  const on = (library: object): Call => {
    const curve = library as Shared;
    const operands = inputs.map((input) => {
      const [p, q] = [input.publicKey, input.peerKey].map((bytes) => curve.Point.fromBytes(bytes));
      return { curve, bytes: p.toBytes(), p, q, k: scalar(input) };
    });
    return (i) => SMALL_CALLS[name](operands[i]);
  };
  return leastLead(copies.map(on), [['noble', on(nobleCurves[id])]], rounds);
}

export function otherFigures(backends: readonly string[], rounds: number): Entry[] {
  const shared = [...curves.map(({ id }) => id), 'schnorr']
    .flatMap((curve) => OPERATIONS.map((operation): Row => ({ curve, operation, options: optionsFor(curve) })))
    .filter((row) => peersOn(row).length > 0)
    .filter((row) => !rows.some(({ curve, operation }) => curve === row.curve && operation === row.operation));
  return [
    ...shared.map((row): Entry => [`others ${row.curve} ${row.operation}`, () => keyOperation(row, backends, rounds)]),
    ...Object.keys(nobleCurves).flatMap((id) =>
      Object.keys(SMALL_CALLS).map(
        (name): Entry => [`others ${id} ${name}`, () => smallCall(id, name, backends, rounds)],
      ),
    ),
  ];
}
