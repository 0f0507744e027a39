/** Holds each file of a project to the backend that the project names. */
import { secp256k1 } from 'curvelanes/secp256k1';
import { afterAll, expect } from 'vitest';

afterAll(() => {
  expect(secp256k1.backend().kind).toBe(process.env.CURVELANES_BACKEND);
});
