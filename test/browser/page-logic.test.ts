/** The parts of the benchmark page that need no browser, on made-up figures. */
import { describe, expect, test } from 'vitest';
import { judge, outcomeText } from '../../bench/page/chromium.ts';
import { compare, isPeer, isPortablePeer } from '../../bench/page/comparison.ts';
import { toCsv } from '../../bench/page/site/csv.ts';
import { DEFAULTS, fromQuery, toQuery } from '../../bench/page/site/selection.ts';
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

  test('follow the medians that are shown, and are rough where the rounds say otherwise', () => {
    const uneven = [timed('curvelanes', 'single', 10, 20, 20), timed('noble', 'single', 11, 11, 22)];
    expect(compare({ entries: uneven }, uneven[0], isPeer)).toMatchObject({
      ratio: 0.55,
      paired: { median: 1.1 },
      verdict: { outcome: 'slower', withinNoise: true },
    });
  });

  test('are set beside their targets', () => {
    expect(judge(result).goals).toMatchObject([
      { mode: 'single', peer: 'dalek', target: 1.3, met: false },
      { mode: 'batch', peer: 'dalek', target: 1.3, met: true },
      { mode: 'batch', peer: 'WebCrypto batch', target: 1.5, met: false },
    ]);
    expect(outcomeText(judge(result))).toMatch(/single against dalek +1\.20× .*target 1\.3: MISSED/);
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
  const curves = [...DEFAULTS.curves, 'p521'];

  test.each(['', 'curves=p256,p521&peers=', 'operations=getPublicKey&modes=batch&effort=careful'])(
    'keeps the selection %j',
    (query) => expect(toQuery(fromQuery(query, curves).selection)).toBe(query),
  );

  test('falls back to the defaults from unknown words and bad escapes', () => {
    expect(fromQuery('?curves=%zz&effort=constructor&utm_source=x', curves)).toEqual({
      selection: DEFAULTS,
      ignored: ['%zz', 'constructor'],
    });
  });
});
