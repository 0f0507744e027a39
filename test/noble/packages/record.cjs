/**
 * What the scripts beside this file share. Each calls one release of a package, and prints every outcome with the
 * operations that the kernels ran for it and the hooks that declined. Arguments: its module, and a file of edges.ts.
 * A case whose name begins with `secret` has a valid secret, and one with `public` must also reach the kernels.
 */
const { readFileSync } = require('node:fs');
const { pathToFileURL } = require('node:url');
const hooksDeclined = require('../declined-hooks.cjs');
const operationsRun = require('../kernel-calls.cjs');

const [file, edgesFile] = process.argv.slice(2);
const edges = JSON.parse(readFileSync(edgesFile, 'utf8'), (key, value) => {
  if (key === 'scalars') return value.map(BigInt);
  return ['p', 'n', 'r', 's'].includes(key) ? BigInt(value) : value;
});
const outcomes = {};

function shown(value) {
  if (value instanceof Uint8Array) return `${value.constructor.name} ${Buffer.from(value).toString('hex')}`;
  if (typeof value !== 'object' || value === null) return `${typeof value} ${value}`;
  const members = value.toAffine ? value.toAffine() : value;
  return [value.constructor.name, Object.keys(value), ...Object.values(members).map(shown)].join();
}

async function record(name, call) {
  operationsRun();
  hooksDeclined();
  let outcome;
  try {
    outcome = shown(await call());
  } catch (error) {
    outcome = `throws ${error.constructor.name}: ${error.message}`;
  }
  outcomes[name] = [outcome, operationsRun(), hooksDeclined()];
}

async function each(name, list, call) {
  for (const [i, item] of list.entries()) await record(`${name} ${i}`, () => call(item));
}

async function run(cases) {
  const module = await import(pathToFileURL(file));
  await cases(module['module.exports'] ?? (module.default && !module.Point ? module.default : module));
  console.log(JSON.stringify(outcomes));
}

module.exports = { bytes: (hex) => Uint8Array.from(Buffer.from(hex, 'hex')), each, edges, record, run };
