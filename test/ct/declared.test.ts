/** A secret message, a secret output and a declassified status join the checks by being declared, and only so. */
import { describe, expect, test } from 'vitest';
import {
  HASH,
  MESSAGE,
  type Operations,
  open,
  SECRET_MESSAGE,
  STATUS,
  STREAMED,
  secret,
} from '../../native/abi/frame.ts';
import { printOperations } from '../../native/generator/print/abi.ts';
import { defines, file } from '../../native/generator/print/text.ts';
import { buildKernels } from '../../scripts/lib/addon.ts';
import { compile, writeGenerated } from '../../scripts/lib/compile.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { PORTABLE } from '../native/backends.ts';
import { RELEASE } from '../native/builds.ts';
import { withSecrets } from '../native/cases.ts';
import { checksFolder, drive, linkDriver } from '../native/driver.ts';
import { lazy } from '../native/lazy.ts';
import { encodeRecords, type Item } from '../native/request.ts';
import { ONES, ZEROS } from '../native/source.ts';
import { RESIDUE, type Residue } from './residue.ts';
import { strayStatusBits, type Taint, underValgrind, VALGRIND } from './taint.ts';

const SOURCE = fromRoot('test', 'ct', 'declared.h');

function subject(name: string, isDeclared: boolean) {
  const operations: Operations = {
    leakMessage: { input: { message: isDeclared ? SECRET_MESSAGE : MESSAGE }, output: { value: open(1) } },
    leakOutput: { input: { seed: open(16) }, output: { value: (isDeclared ? secret : open)(1) } },
    leakStatus: { input: { key: secret(2) }, output: {}, declassifies: STATUS.badScalar },
  };
  const built = lazy(async () => {
    const { generated, objects } = await buildKernels(RELEASE.clang, []);
    const unit = file(
      defines({ FAMILY_HASHES: 1 << HASH.sha512 }),
      printOperations(operations, [SOURCE]),
      'uint32_t declared_call(host_io *io) { return guarded_call(io, operations, COUNT_OF(operations), NULL); }',
    );
    const path = `${writeGenerated(checksFolder(name), new Map([['unit.c', unit]]))}/unit.c`;
    const own = await compile(RELEASE.clang, generated, [{ path }], [SOURCE]);
    return { generated, objects: [...own, ...objects], entry: 'declared_call' };
  });
  const [tainting, painting] = [VALGRIND, RESIDUE].map((checker, i) =>
    lazy(async () => linkDriver(`${name} ${i}`, checker, await built())),
  );
  return {
    operations,
    request(operation: string, item: Item, flags = 0) {
      const address = { family: name, code: Object.keys(operations).indexOf(operation), curve: 0 };
      return encodeRecords(address, operations[operation], [item], { flags, stream: { bytes: 200, end: 0 } });
    },
    taint: async (request) => (await drive<Taint>(underValgrind(await tainting()), PORTABLE, [request])).answers[0],
    stacks: async (requests) =>
      (await drive<Residue>([await painting()], PORTABLE, requests)).answers.map(({ stack }) => stack),
  };
}

const [declared, undeclared] = [subject('declared', true), subject('undeclared', false)];

describe.each([
  ['message', 'leakMessage', { message: new Uint8Array(16) }],
  ['streamed message', 'leakMessage', { message: STREAMED }],
  ['output', 'leakOutput', { seed: new Uint8Array(16) }],
])('a secret %s', (_, operation, item) => {
  test('shows a branch on it', async () => {
    expect((await declared.taint(declared.request(operation, item))).reports).toBeGreaterThan(0);
    expect((await undeclared.taint(undeclared.request(operation, item))).reports).toBe(0);
  });

  test('is wiped', async () => {
    const requests = [ZEROS, ONES].map((draw) => withSecrets(declared.request(operation, item), draw));
    expect(new Set(await declared.stacks(requests)).size).toBe(1);
    expect(new Set(await undeclared.stacks(requests)).size).toBe(2);
  });
});

test('a status carries the declared fact, and any other bit of a secret is seen', async () => {
  const stray = async (flags: number) => {
    const { tainted } = await declared.taint(declared.request('leakStatus', {}, flags));
    return strayStatusBits(declared.operations.leakStatus, Buffer.from(tainted, 'hex'));
  };
  expect([await stray(0), await stray(1)]).toEqual([0, 0xff & ~STATUS.badScalar]);
});
