/** The addon's own entry, called as the library never would. Tests run in child processes, so a crash fails this file. */

import { describe, expect, test } from 'vitest';
import {
  MOST_ITEMS,
  OUTCOME,
  REQUEST_BYTES,
  RESPONSE_BYTES,
  STATUS,
  STREAMED,
  WINDOW_BYTES,
} from '../../native/abi/frame.ts';
import { decodeResponse, encodeRequest, operationIn, withHeader, words } from '../native/request.ts';
import { hex, seeded } from '../support/bytes.ts';
import { isRepresentative } from '../support/depth.ts';
import { addon } from '../support/machine.ts';
import { edwardsSubjects } from '../support/subjects.ts';
import { given } from '../support/suites.ts';

const BUFFER_BYTES = REQUEST_BYTES + RESPONSE_BYTES + WINDOW_BYTES;

const isBlank = (buffer: Uint8Array) => buffer.every((byte) => byte === 0);

given(addon, 'There is no addon').describe.each(edwardsSubjects.filter(isRepresentative))(
  '$family.name',
  ({ family, sample, reference }) => {
    const call = (buffer, pull?) =>
      addon.call(addon.families.indexOf(family.name), addon.kernels.length - 1, buffer, pull);

    function signRequest(span = [STREAMED, 0], overrides = {}, buffer = new Uint8Array(BUFFER_BYTES)) {
      const request = encodeRequest({ family, curve: 0 }, 'eddsaSign', [{ secretKey: sample().secretKey }]);
      // The message's span is the record's last field.
      request.bytes.set(words(...span), request.bytes.length - 8);
      buffer.set(withHeader(request, overrides).bytes);
      return buffer;
    }

    function expectSignature(buffer: Uint8Array, expected: Uint8Array) {
      const [{ status, fields }] = decodeResponse(
        operationIn(family, 'eddsaSign'),
        Buffer.from(buffer.subarray(REQUEST_BYTES)),
      );
      expect(status).toBe(STATUS.ok);
      expect(hex(fields.signature)).toBe(hex(expected));
    }

    function expectToWork(buffer = new Uint8Array(BUFFER_BYTES)) {
      expect(call(signRequest(undefined, {}, buffer), () => 0)).toBe(OUTCOME.done);
      expectSignature(buffer, reference.sign(new Uint8Array(0), sample().secretKey));
    }

    test('wrong arguments throw', () => {
      const good = [0, 0, new Uint8Array(BUFFER_BYTES)];
      const junk = [undefined, null, 'text', {}, 1n, Symbol(), -1, 1000];
      const buffers = [
        new Uint8Array(BUFFER_BYTES - 1),
        new Uint16Array(BUFFER_BYTES),
        new ArrayBuffer(BUFFER_BYTES),
        new Proxy(good[2], {}),
      ];
      for (const value of junk)
        for (const i of good.keys()) expect(() => addon.call(...good.with(i, value))).toThrow(TypeError);
      for (const buffer of buffers) expect(() => call(buffer)).toThrow(TypeError);
      expect(() => addon.call()).toThrow(TypeError);
      for (const value of junk) expect(() => addon.failures(value)).toThrow(TypeError);
      expectToWork(new Uint8Array(new SharedArrayBuffer(BUFFER_BYTES)));
    });

    test.each([
      { operation: 1000 },
      { count: 0 },
      { count: 2 },
      { count: MOST_ITEMS + 1 },
      { count: 2 ** 32 - 1 },
      { length: 0 },
      { length: REQUEST_BYTES + 1 },
      { contextLength: 1 },
      { contextLength: 2 ** 32 - 1 },
    ])('a header with %o is malformed', (overrides) => {
      expect(call(signRequest(undefined, overrides))).toBe(OUTCOME.malformed);
      expectToWork();
    });

    test.each([
      [0, REQUEST_BYTES],
      [REQUEST_BYTES, 1],
      [8, 2 ** 32 - 4],
    ])('a message at %i of %i bytes is malformed', (offset, length) => {
      expect(call(signRequest([offset, length]))).toBe(OUTCOME.malformed);
    });

    test.each([undefined, 5, () => -1, () => WINDOW_BYTES + 1, () => 'text'])(
      'a source that is %s gives no signature',
      (pull) => {
        const buffer = signRequest();
        expect(call(buffer, pull)).toBe(OUTCOME.messageFailed);
        expect(isBlank(buffer)).toBe(true);
        expectToWork();
      },
    );

    test('a source may throw, or try to call again', () => {
      expect(() => call(signRequest(), () => JSON.parse('{'))).toThrow(SyntaxError);
      expect(() => call(signRequest(), () => call(signRequest(), () => 0))).toThrow('already running');
      expectToWork();
    });

    test('a source may take the buffer away', () => {
      const detached = signRequest();
      expect(call(detached, () => structuredClone(detached.buffer, { transfer: [detached.buffer] }) && 8)).toBe(
        OUTCOME.messageFailed,
      );
      const shrunk = signRequest(
        undefined,
        {},
        new Uint8Array(new ArrayBuffer(BUFFER_BYTES, { maxByteLength: BUFFER_BYTES })),
      );
      expect(call(shrunk, () => shrunk.buffer.resize(0) ?? 8)).toBe(OUTCOME.messageFailed);
      expectToWork();
    });

    describe('start', () => {
      const TASK_BYTES = REQUEST_BYTES + RESPONSE_BYTES;
      const place = () => [addon.families.indexOf(family.name), addon.kernels.length - 1];
      const request = (overrides = {}) => signRequest(undefined, overrides, new Uint8Array(TASK_BYTES));
      const start = (buffer, streams) => addon.start(...place(), buffer, streams);

      test('wrong arguments throw', () => {
        const good = [...place(), request(), []];
        for (const value of [undefined, null, 'text', {}, 1n, Symbol(), -1, 1000])
          for (const i of good.keys()) expect(() => addon.start(...good.with(i, value))).toThrow(TypeError);
        const buffers = [new Uint8Array(BUFFER_BYTES), new Uint16Array(TASK_BYTES), new Proxy(request(), {})];
        for (const buffer of buffers) expect(() => start(buffer, [])).toThrow(TypeError);
        expect(() => start(request(), Array(MOST_ITEMS + 1))).toThrow(TypeError);
        expect(() => addon.start()).toThrow(TypeError);
      });

      test('the request is taken at once, and the list of messages may then change', async () => {
        const [buffer, streams] = [request(), [seeded('streamed', WINDOW_BYTES + 1)]];
        const expected = reference.sign(streams[0], sample().secretKey);
        const pending = start(buffer, streams);
        expect(isBlank(buffer)).toBe(true);
        streams.length = 0;
        expect(await pending).toBe(OUTCOME.done);
        expectSignature(buffer, expected);
      });

      test('a bad header is malformed', async () => {
        for (const overrides of [{ operation: 1000 }, { count: 0 }, { length: 2 ** 31 }, { tableLength: 2 ** 32 - 1 }])
          expect(await start(request(overrides), [])).toBe(OUTCOME.malformed);
      });

      test('a message that is missing or is not bytes gives no signature', async () => {
        for (const streams of [[], [undefined], ['text'], [new Uint16Array(4)]]) {
          const buffer = request();
          expect(await start(buffer, streams)).toBe(OUTCOME.messageFailed);
          expect(isBlank(buffer)).toBe(true);
        }
      });

      test('the buffer may be taken away meanwhile', async () => {
        const buffer = request();
        const pending = start(buffer, [new Uint8Array(8)]);
        structuredClone(buffer.buffer, { transfer: [buffer.buffer] });
        expect(await pending).toBe(OUTCOME.messageFailed);
      });
    });
  },
);
