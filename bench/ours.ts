/** This library, through its public API, with a separate copy for each backend. */
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { curves } from '../native/generator/curves.ts';
import { root } from '../scripts/lib/paths.ts';
import type { CurveError } from '../ts/errors.ts';
import type { Bytes, Curve, Public, Secret, SignItem, VerifyItem } from '../ts/types.ts';
import type { Options } from './targets.ts';

/** A curve of any form, or `schnorr`. A row uses only the calls and options that its own has. */
export interface Contestant extends Curve {
  getPublicKey(secretKey: Secret, compressed?: boolean): Bytes;
  sign(message: Uint8Array, secretKey: Secret, options?: Options): Bytes;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Public, options?: Options): boolean;
  signEach(items: readonly SignItem[], options?: Options): (Bytes | null)[];
  verifyEach(items: readonly VerifyItem[], options?: Options): boolean[];
}

/** A curve of the checkout in `folder` that runs on `backend`, a value of CURVELANES_BACKEND. Throws if that cannot run. */
export function loadCurve(id: string, backend: string, folder = root): Contestant {
  const require = createRequire(join(folder, 'package.json'));
  const dist = realpathSync(join(folder, 'dist', 'commonjs'));
  for (const path of Object.keys(require.cache)) if (path.startsWith(dist)) delete require.cache[path];
  process.env.CURVELANES_BACKEND = backend;
  const status = curves.find((row) => row.id === id)?.status ?? 'standard';
  const curve: Contestant = require(status === 'standard' ? 'curvelanes' : `curvelanes/${status}/${id}`)[id];
  curve.backend();
  return curve;
}

export const defaultBackends = (): string[] =>
  loadCurve('x25519', '').backend().kind === 'native' ? ['native', 'wasm'] : ['wasm'];

export function canRun(backend: string, id = 'x25519'): boolean {
  try {
    loadCurve(id, backend);
    return true;
  } catch (error) {
    if ((error as CurveError).code === 'BACKEND_UNAVAILABLE') return false;
    throw error;
  }
}

/** The papers' claims are for `adx`. Without it, the best that there is. */
export const claimsBackend = (): string => (canRun('adx') ? 'adx' : defaultBackends()[0]);
