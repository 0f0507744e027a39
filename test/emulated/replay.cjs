// node replay.cjs DIST RESPONSE_OFFSET STEPS_FILE ANSWERS_FILE: makes the calls of steps.ts, and notes which engines ran.
const { readFileSync, writeFileSync } = require('node:fs');
const { deserialize, serialize } = require('node:v8');

const [dist, responseOffset, input, output] = process.argv.slice(2);

const callsOn = ({ Point, verify, preparePublicKey }) => ({
  multiply: (affine, k) => Point.fromAffine(affine).multiply(k).toAffine(),
  multiplyUnsafe: (affine, k) => Point.fromAffine(affine).multiplyUnsafe(k).toAffine(),
  msmOfBase: (scalars) => Point.msm(Array(scalars.length).fill(Point.BASE), scalars).toAffine(),
  verifyWithTable: (signature, message, key) => verify(signature, message, preparePublicKey(key, { precompute: true })),
});

async function replay({ id, entry, family, steps }) {
  const curve = require(`${dist}/commonjs/curve/${entry}.js`)[id];
  const { instance } = require(`${dist}/commonjs/family/${family}.js`).familyModule;
  const { call } = instance;
  const calls = { ...curve, ...callsOn(curve) };
  const results = [];
  for (const step of steps) {
    let engineBits = 0;
    instance.call = () => {
      const outcome = call();
      engineBits |= new DataView(instance.buffer.buffer).getUint32(Number(responseOffset), true);
      return outcome;
    };
    const answer = await calls[step.call](...step.given);
    results.push({ answer, engineBits });
  }
  instance.call = call;
  return { backend: curve.backend(), results };
}

async function main() {
  const answers = [];
  for (const scenario of deserialize(readFileSync(input))) answers.push(await replay(scenario));
  writeFileSync(output, serialize(answers));
}

main();
