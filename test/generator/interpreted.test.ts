/** Every formula on every field, in the interpreters: this needs no compiler and no particular CPU. */

import { describe, expect, test } from 'vitest';
import { familyOf } from '../../native/generator/families.ts';
import { edwardsFormulas } from '../../native/generator/formulas/edwards.ts';
import { fieldFormulas } from '../../native/generator/formulas/field.ts';
import { bitLength } from '../../native/generator/integers.ts';
import { machines } from '../../native/generator/limbs/machines.ts';
import { montgomeryField } from '../../native/generator/limbs/montgomery.ts';
import { EVERYTHING, quickly } from '../support/depth.ts';
import { nonEmpty } from '../support/suites.ts';
import { SHAPES } from './compiled-field.ts';
import { builds, casesFor, engineSubject, montgomerySubject, weierstrassBuilds } from './fields.ts';
import { faultIn } from './judge.ts';

function faultsOf(subject, fieldCases, pointCases) {
  return nonEmpty(subject.formulas).flatMap((formula) => {
    const run = subject.interpreter(formula);
    const cases = casesFor(subject, formula, formula.name.startsWith('fe_') ? fieldCases : pointCases);
    return cases.map((each) => faultIn(subject, formula, each, run(each.inputs, each.mask))).filter(Boolean);
  });
}

// Planning the point formulas of every field again would take as long as a build. These have each shape between them.
const WHOLLY = [...SHAPES, 'p256', 'p384', 'p521', 'secp256k1', 'w254mont', 'generic256'];

function subjectOf(build) {
  const whole = EVERYTHING || build.engine.assembly || WHOLLY.includes(build.family);
  return engineSubject({ ...build, formulas: build.formulas.filter(({ name }) => whole || name.startsWith('fe_')) });
}

const familyName = ({ family }) => family;

// The interleaved field is C, and runs in test/emulated.
test.each(quickly(builds, ['x25519'], familyName).filter(({ engine }) => !engine.interleaved))(
  '$name over the field of $family agrees with BigInt',
  (build) => expect(faultsOf(subjectOf(build), 30, 2)).toEqual([]),
  60_000,
);

test.each(quickly(weierstrassBuilds, ['p256'], familyName))(
  '$name over the field of $family, $bits bits, agrees with BigInt',
  (build) => expect(faultsOf(subjectOf(build), 12, 1)).toEqual([]),
  60_000,
);

// Moduli at both ends of their bit length are the hard ones for a quotient estimate.
const moduli = [
  ...['x25519', 'x448', 'm4058'].map(familyOf).flatMap(({ name, edwards }) => [
    { name: `the order of ${name}`, p: edwards.r },
    { name: `the prime of ${name}`, p: edwards.p },
  ]),
  { name: '2^255 + 1073', p: 2n ** 255n + 1073n },
  { name: '2^521 - 1', p: 2n ** 521n - 1n },
];

describe.each(quickly(moduli, ['2^255 + 1073'], ({ name }) => name))(
  'generic Montgomery form, modulo $name',
  ({ p }) => {
    test.each(['portable', 'wasm'])(
      '%s agrees with BigInt',
      (machine) => {
        const field = montgomeryField(bitLength(p), machines[machine]);
        expect(faultsOf(montgomerySubject(field, p, [...fieldFormulas, ...edwardsFormulas()]), 40, 2)).toEqual([]);
      },
      60_000,
    );
  },
);
