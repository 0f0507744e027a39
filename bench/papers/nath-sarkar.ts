/** Nath and Sarkar, "Security and Efficiency Trade-offs for Elliptic Curve Diffie-Hellman", tables 4 to 8. */
import { COMPARED } from '../../research/methods.ts';
import { type Comparison, type Line, type Published, type Table, type Timing, unmatched } from './table.ts';

const SOURCE = {
  unit: 'cycles',
  machines: { Haswell: 'Intel Core i7-4790 at 3.6 GHz', Skylake: 'Intel Core i7-6500U at 2.5 GHz' },
};

/** What answers to each of the paper's types of implementation. */
const KERNELS = { maa: 'portable', mxaa: 'mulx', maax: 'adx', AVX2: 'avx2' };
type Kind = keyof typeof KERNELS;

const CITED = 'A number in brackets is the reference whose code the paper timed.';
const PORTABLE_NOTE = 'portable is C, where the paper has assembly. Tables 4 to 6 have wasm.';

const variableBase = (curve: string): Timing => ({ curve, use: 'variable base' });
const baseLadder = (curve: string): Timing => ({
  curve,
  use: 'fixed base',
  method: COMPARED.base_ladder,
});

const onKernel =
  (timingOf: (curve: string) => Timing) =>
  (curve: string, kind: Kind, published: Published, detail = ''): Line => ({
    label: `${curve} ${kind}${detail && `, ${detail}`}`,
    published,
    timings: [timingOf(curve)],
    kernel: KERNELS[kind],
  });

const variable = onKernel(variableBase);
const fixed = onKernel(baseLadder);

const variableInWords = onKernel((curve) => ({ ...variableBase(curve), method: COMPARED.word_ladder }));
const fixedInWords = onKernel((curve) => ({ ...baseLadder(curve), method: COMPARED.word_base_ladder }));

const other = (label: string, published: Published): Line => unmatched(label, published, 'one kernel of each type');
const shipped = (curve: string): Line => ({ label: `${curve} as shipped`, timings: [variableBase(curve)] });

/** The ladder on any backend, and the table that ships in its place. */
const keyGeneration = (curve: string): Line[] => [
  { label: `${curve} ladder`, timings: [baseLadder(curve)] },
  { label: `${curve} table, as shipped`, timings: [{ curve, use: 'fixed base' }] },
];

const at128 = (kind: string, printed?: Comparison['printed']): Comparison => ({
  of: [`x25519 ${kind}`, `m4698 ${kind}`],
  printed,
});
const at224 = (kind: string, printed?: Comparison['printed']): Comparison => ({
  of: [`x448 ${kind}`, `m4058 ${kind}`],
  printed,
});

const table4: Table = {
  ...SOURCE,
  name: 'nath-sarkar-4',
  title: 'Nath and Sarkar, table 4: variable base at 128 bits of security',
  notes: [CITED, "On it, x25519's products are inlined and m4698's are calls, so that ratio is not the curves' alone."],
  lines: [
    other('x25519 mxaa [33]', [143956, 126940]),
    variable('x25519', 'mxaa', [143369, 113481]),
    other('x25519 maax [33]', [null, 118231]),
    variable('x25519', 'maax', [null, 98694]),
    other('x25519 AVX2, 9 limbs [20]', [140996, 104519]),
    other("x25519 AVX2, 9 limbs, [20]'s strategy [32]", [121539, 99898]),
    other("x25519 AVX2, 10 limbs, [20]'s strategy [32]", [126521, 97590]),
    variable('x25519', 'AVX2', [120108, 99194], '9 limbs [32]'),
    other('x25519 AVX2, 10 limbs [32]', [123899, 95437]),
    shipped('x25519'),
    variable('m4698', 'mxaa', [129732, 102570]),
    variable('m4698', 'maax', [null, 87807]),
    variable('m4698', 'AVX2', [114937, 91203]),
    shipped('m4698'),
  ],
  comparisons: [
    at128('mxaa', ['about 9.5%', 'about 9.5%']),
    at128('maax', [null, 'about 11%']),
    // The text takes whichever of Curve25519's vector ladders is fastest on each machine.
    { of: ['x25519 AVX2, 9 limbs [32]', 'm4698 AVX2'], printed: ['about 4.3%', null] },
    { of: ['x25519 AVX2, 10 limbs [32]', 'm4698 AVX2'], printed: [null, 'about 4.3%'] },
    at128('as shipped'),
  ],
};

const table5: Table = {
  ...SOURCE,
  name: 'nath-sarkar-5',
  title: 'Nath and Sarkar, table 5: variable base at 224 bits of security',
  notes: [CITED],
  lines: [
    other('x448 mxaa [33]', [732013, 587389]),
    variable('x448', 'mxaa', [719217, 461379], '[30]'),
    other('x448 maax [33]', [null, 530984]),
    variable('x448', 'maax', [null, 434831], '[30]'),
    other("x448 AVX2, [20]'s strategy [32]", [462277, 373006]),
    variable('x448', 'AVX2', [441715, 357095], '[32]'),
    shipped('x448'),
    variable('m4058', 'mxaa', [644791, 423042]),
    variable('m4058', 'maax', [null, 384905]),
    variable('m4058', 'AVX2', [476866, 401809]),
    shipped('m4058'),
  ],
  comparisons: [
    { of: ['x448 mxaa, [30]', 'm4058 mxaa'], printed: ['10.3%', '8.3%'] },
    { of: ['x448 maax, [30]', 'm4058 maax'], printed: [null, '11.5%'] },
    { of: ['m4058 AVX2', 'x448 AVX2, [32]'], printed: ['7.4%', '11%'] },
    at224('as shipped'),
  ],
};

const CURVES = ['x25519', 'x448', 'm4698', 'm4058'];

const table6: Table = {
  ...SOURCE,
  name: 'nath-sarkar-6',
  title: 'Nath and Sarkar, table 6: the ladder on a fixed base',
  notes: [CITED, 'This ladder is built only to be measured.'],
  lines: [
    fixed('x25519', 'mxaa', [132162, 106725]),
    fixed('x25519', 'maax', [null, 93247]),
    fixed('x25519', 'AVX2', [100127, 86885], '9 limbs [32]'),
    other('x25519 AVX2, 10 limbs [32]', [106190, 84047]),
    fixed('x448', 'mxaa', [653035, 427058], '[30]'),
    fixed('x448', 'maax', [null, 396583], '[30]'),
    fixed('x448', 'AVX2', [381417, 317778], '[32]'),
    fixed('m4698', 'mxaa', [120599, 96683]),
    fixed('m4698', 'maax', [null, 82116]),
    fixed('m4698', 'AVX2', [96419, 79770]),
    fixed('m4058', 'mxaa', [573782, 389371]),
    fixed('m4058', 'maax', [null, 359597]),
    fixed('m4058', 'AVX2', [403697, 335314]),
    ...CURVES.flatMap(keyGeneration),
  ],
  comparisons: [
    at128('mxaa'),
    at128('maax'),
    at128('ladder'),
    { of: ['x448 mxaa, [30]', 'm4058 mxaa'] },
    { of: ['x448 maax, [30]', 'm4058 maax'] },
    at224('ladder'),
    ...CURVES.map((curve): Comparison => ({ of: [`${curve} ladder`, `${curve} table, as shipped`] })),
  ],
};

const table7: Table = {
  ...SOURCE,
  name: 'nath-sarkar-7',
  title: 'Nath and Sarkar, table 7: variable base with mul, add and adc alone',
  notes: [CITED, PORTABLE_NOTE],
  lines: [
    variable('x25519', 'maa', [161045, 148291], '5 limbs [5]'),
    other('x25519 maa, 4 limbs [5]', [179124, 147823]),
    other('x25519 maa, 4 limbs [33]', [170381, 137453]),
    variableInWords('x25519', 'maa', [167170, 128843], '4 limbs'),
    variable('x448', 'maa', [721044, 558740]),
    variable('m4698', 'maa', [154455, 132255], '5 limbs'),
    variableInWords('m4698', 'maa', [143282, 118019], '4 limbs'),
    variable('m4058', 'maa', [681257, 597240]),
  ],
  comparisons: [{ of: ['x25519 maa, 5 limbs [5]', 'm4698 maa, 5 limbs'] }, at128('maa, 4 limbs'), at224('maa')],
};

const table8: Table = {
  ...SOURCE,
  name: 'nath-sarkar-8',
  title: 'Nath and Sarkar, table 8: the ladder on a fixed base, with mul, add and adc alone',
  notes: [PORTABLE_NOTE],
  lines: [
    fixedInWords('x25519', 'maa', [153754, 119958], '4 limbs'),
    fixed('x448', 'maa', [644288, 504808]),
    fixed('m4698', 'maa', [141965, 121265], '5 limbs'),
    fixedInWords('m4698', 'maa', [133346, 109989], '4 limbs'),
    fixed('m4058', 'maa', [612225, 540766]),
  ],
  comparisons: [{ of: ['x25519 maa, 4 limbs', 'm4698 maa, 5 limbs'] }, at128('maa, 4 limbs'), at224('maa')],
};

export const nathSarkarTables: readonly Table[] = [table4, table5, table6, table7, table8];
