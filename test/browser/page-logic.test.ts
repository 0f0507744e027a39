/** The parts of the benchmark page that need no browser, on made-up figures. */
import { describe, expect, test } from 'vitest';
import { duelText, judgeDuel } from '../../bench/page/against.ts';
import { compare, isNativePeer, isPeer, isPortablePeer } from '../../bench/page/comparison.ts';
import { listings } from '../../bench/page/listings.ts';
import { toCsv } from '../../bench/page/site/csv.ts';
import { csvOf } from '../../bench/page/site/downloads.ts';
import { linesOf } from '../../bench/page/site/lines.ts';
import { DEFAULTS, fromQuery, leftOutText, planOf, toQuery } from '../../bench/page/site/selection.ts';
import { poolSentence, verdictSentence } from '../../bench/page/site/sentences.ts';
import { figuresOf, judge, outcomeText } from '../../bench/page/targets.ts';
import { agreedAnswers } from '../../bench/page/worker/check.ts';
import { estimate } from '../../bench/statistics.ts';

const timed = (library, mode, ...microseconds) => ({ library, mode, status: 'timed', microseconds });

// The ranks are those of the sign test's 95% interval.
test.each([
  [1, 1, 1, 1],
  [7, 1, 4, 7],
  [9, 2, 5, 8],
  [15, 4, 8, 12],
  [101, 41, 51, 61],
])('the interval of %i values runs from rank %i through %i to %i', (count, low, median, high) => {
  expect(estimate(Array.from({ length: count }, (_, i) => count - i))).toEqual({ low, median, high });
});

describe('ratios', () => {
  const entries = [
    timed('curvelanes', 'single', 20, 20, 20),
    timed('curvelanes', 'batch', 10, 10, 10),
    timed('webcrypto', 'single', 10, 10, 21),
    timed('webcrypto', 'batch', 5, 5, 5),
    timed('noble', 'single', 200, 200, 200),
    timed('dalek', 'single', 24, 24, 24),
  ];
  const result = { curve: 'ed25519', operation: 'verify', entries };

  test.each([
    ['a loss within the noise is still a loss', 0, isPeer, 2, 0.5, 'slower', true],
    ['a batch faces batches', 1, isPeer, 3, 0.5, 'slower', false],
    ['a batch faces single calls too', 1, isPortablePeer, 5, 2.4, 'faster', false],
  ])('%s', (_, ours, field, peer, ratio, outcome, withinNoise) => {
    expect(compare(result, entries[ours], field)).toMatchObject({
      peer: entries[peer],
      ratio,
      verdict: { outcome, withinNoise },
    });
  });

  test('set repeated keys against repeated keys alone', () => {
    const [ours, noble] = [timed('curvelanes', 'repeated', 5), timed('noble', 'repeated', 100)];
    const all = { entries: [...entries, ours, noble, timed('webcrypto', 'repeated', 1)] };
    expect(compare(all, ours, isPortablePeer).peer).toBe(noble);
    expect(compare(all, entries[1], isPeer).peer).toBe(entries[3]);
  });

  test('follow the medians that are shown, and are rough where the rounds say otherwise', () => {
    const uneven = [timed('curvelanes', 'single', 10, 20, 20), timed('noble', 'single', 11, 11, 22)];
    expect(compare({ entries: uneven }, uneven[0], isPeer)).toMatchObject({
      ratio: 0.55,
      paired: { median: 1.1 },
      verdict: { outcome: 'slower', withinNoise: true },
    });
  });

  describe('in a sentence', () => {
    const pooled = { ...result, entries: [...entries, timed('curvelanes', 'pool', 2, 2, 2)] };
    const lost = { entries: [timed('curvelanes', 'single', 30, 30, 30), timed('noble', 'single', 20, 20, 20)] };

    test.each([
      [[lost], isPortablePeer, 'noble', '1.50× slower'],
      [[pooled], isPortablePeer, 'dalek', '1.20× to 2.40× faster in both comparisons'],
      [[pooled], isNativePeer, 'WebCrypto', '2.00× slower in both comparisons (1 result within the noise)'],
      [
        [pooled, lost],
        isPortablePeer,
        'the fastest of dalek and noble',
        '1.20× to 2.40× faster in 2 of 3 comparisons, and 1.50× slower in 1',
      ],
    ])('name the peers and leave out the pool: %#', (results, field, peers, outcome) => {
      expect(verdictSentence(results, field, 8)).toBe(`Against ${peers}, curvelanes on one core was ${outcome}.`);
    });

    test('set the pool against our own batch', () => {
      expect(poolSentence([pooled, lost], 8)).toBe(
        'A pool of 8 workers ran at 5.00× the speed of a batch on one core.',
      );
    });

    test('say nothing where nothing was compared', () => {
      expect([verdictSentence([lost], isNativePeer, 8), poolSentence([result], 8)]).toEqual([undefined, undefined]);
    });
  });

  test('are marked in the CSV where they are within the noise, and so is a run that was stopped', () => {
    const csv = csvOf({ lines: linesOf(result), state: 'stopped', environment: { browser: 'any', cores: 2 } });
    const [columns, ...records] = csv
      .replaceAll('"', '')
      .split('\r\n')
      .map((record) => record.split(','));
    const [single, batch] = records.map((cells) => Object.fromEntries(columns.map((name, i) => [name, cells[i]])));
    expect(single).toMatchObject({ ratio: '0.5', withinNoise: 'true', withinNoiseOfWasmOrJs: 'false', run: 'stopped' });
    expect(batch).toMatchObject({ ratio: '0.5', withinNoise: 'false', run: 'stopped' });
  });

  test('are set beside their targets', () => {
    expect(judge(result).goals).toMatchObject([
      { mode: 'single', peer: 'dalek', target: 1.3, met: false },
      { mode: 'batch', peer: 'dalek', target: 1.3, met: true },
      { mode: 'batch', peer: 'WebCrypto batch', target: 1.5, met: false },
    ]);
    expect(outcomeText(judge(result))).toMatch(/single +against dalek +1\.20× .*target 1\.3: MISSED/);
  });

  test('are recorded under the name of their browser', () => {
    expect(figuresOf(judge(result), { name: 'Firefox', version: 'firefox/140' })[0]).toMatchObject({
      name: 'firefox: ed25519 verify, single, against the best wasm or JS peer',
      beside: 'dalek, in firefox/140',
    });
  });

  test.each([
    [[102, 102, 102], /\)$/],
    [[104, 104, 104], / SLOWER$/],
    [[100, 104, 104], / SLOWER, within the noise$/],
  ])('flag a row that is over 3%% slower than another checkout’s: %j', (ours, ending) => {
    expect(duelText(judgeDuel(result, { mode: 'single', ours, theirs: [100, 100, 100] }))).toMatch(ending);
  });

  test.each(['not built', 'disagrees', 'failed'])('meet no target while a peer is "%s"', (status) => {
    const missing = { library: 'libsodium', mode: 'single', status };
    expect(() => judge({ ...result, entries: [...entries, missing] })).toThrow(`libsodium.js: ${status}`);
  });
});

test.each([
  ['two peers outvote both of our modes', 'curvelanes:a curvelanes:a noble:b dalek:b', 'b'],
  ['one against one decides nothing', 'curvelanes:a curvelanes:a noble:b', undefined],
  ['our modes must agree with each other', 'curvelanes:a curvelanes:b', undefined],
  ['a lone answer stands', 'curvelanes:a', 'a'],
])('%s', (_, text, agreed) => {
  const votes = text.split(' ').map((vote) => ({ library: vote.split(':')[0], answers: vote.split(':')[1] }));
  expect(agreedAnswers(votes)).toBe(agreed);
});

describe('CSV', () => {
  test('quotes text, and leaves numbers and gaps bare', () => {
    expect(toCsv([['a,"b"\nc', '007', -1.5, undefined], ['']])).toBe('"a,""b""\nc","007",-1.5,\r\n""\r\n');
  });

  test.each(['=1+1', '+1', '-1', '@A1', '\t1', '\r1', ' =1', '＝1'])('keeps %j from being a formula', (text) => {
    expect(toCsv([[text]])).toBe(`"'${text}"\r\n`);
  });
});

describe('the URL', () => {
  test.each(['', 'curves=p256,p521&peers=', 'operations=getPublicKey&modes=batch&effort=careful'])(
    'keeps the selection %j',
    (query) => expect(toQuery(fromQuery(query, listings).selection)).toBe(query),
  );

  test.each([
    ['curves=P-256,secp384r1,Curve25519,P-257', 'curves=x25519,p256,p384', ['P-257']],
    ['Curve=BIP+340&curve=ristretto', 'curves=ristretto255,schnorr', []],
    ['operations=ECDH,hash-to-curve', 'operations=deriveSecret,hashToCurve', []],
    ['operation=ecdsa&mode=Pool', 'operations=sign,verify&modes=pool', []],
    ['peers=WebCrypto,libsodium.js,@noble/curves,tiny-secp256k1', 'peers=webcrypto,libsodium,noble,tiny', []],
  ])('takes the names in %s', (query, canonical, unknown) => {
    const { selection, ignored } = fromQuery(query, listings);
    expect([toQuery(selection), ignored]).toEqual([canonical, unknown]);
  });

  test('gives each name of a curve to that curve alone', () => {
    for (const { id, aliases } of listings)
      for (const name of [id, ...aliases])
        expect(fromQuery(`curves=${encodeURIComponent(name)}`, listings).selection.curves).toEqual([id]);
  });

  test('gives a curve only the operations that it has', () => {
    const { selection } = fromQuery('curves=decaf448,p192,p256,schnorr&operations=ECDH,hashToCurve', listings);
    expect(planOf(selection, listings).cases.map(({ curve, operation }) => `${curve} ${operation}`)).toEqual([
      'decaf448 hashToCurve',
      'p192 deriveSecret',
      'p256 deriveSecret',
      'p256 hashToCurve',
    ]);
  });

  test.each([
    ['', ''],
    ['curves=p256&operations=sign', ''],
    [
      'curves=decaf448,ristretto255,schnorr&operations=ECDH,sign',
      'Left out: ristretto255 and decaf448 have no deriveSecret or sign; schnorr has no deriveSecret.',
    ],
  ])('says what %j leaves out', (query, text) => {
    expect(leftOutText(fromQuery(query, listings).selection, listings)).toBe(text);
  });

  test('falls back to the defaults from unknown words and bad escapes', () => {
    expect(fromQuery('?curves=%zz&effort=constructor&utm_source=x', listings)).toEqual({
      selection: DEFAULTS,
      ignored: ['utm_source=', '%zz', 'constructor'],
    });
  });
});
