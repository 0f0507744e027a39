/** The hash functions' units, and their constants as FIPS 180-4 and 202 define them. The linker drops what is unused. */
import { hasShaInstructions, type Target } from './engines.ts';
import { bitLength, ones, power } from './integers.ts';
import { addUnit, emptyOutput, include, type Output } from './output.ts';
import { defines, file, wordList } from './print/text.ts';

/** Gives the first 64 bits of the fractional parts of the roots of the first primes. */
function rootWords(count: number, degree: 2 | 3): bigint[] {
  const primes: bigint[] = [];
  for (let n = 2n; primes.length < count; n++) if (primes.every((prime) => n % prime !== 0n)) primes.push(n);
  return primes.map((prime) => {
    const scaled = prime << BigInt(64 * degree);
    let root = 0n;
    for (let bit = Math.ceil(bitLength(scaled) / degree); bit >= 0; bit--) {
      if ((root + power(bit)) ** BigInt(degree) <= scaled) root += power(bit);
    }
    return root & ones(64);
  });
}

/** Each round's constant has seven bits from the register of FIPS 202's algorithm 5. */
function keccakRoundConstants(): bigint[] {
  let register = 1;
  return Array.from({ length: 24 }, () => {
    let constant = 0n;
    for (let j = 0; j < 7; j++, register = (register << 1) ^ ((register >> 7) * 0x171))
      if (register & 1) constant += power(2 ** j - 1);
    return constant;
  });
}

export function generateHashes(target: Target): Output {
  const output = emptyOutput();
  const [squareRoots, cubeRoots] = [rootWords(16, 2), rootWords(80, 3)];
  const high = (word: bigint): bigint => word >> 32n;
  const constants = defines({
    SHA224_INITIAL_STATE: wordList(squareRoots.slice(8).map((word) => word & ones(32))),
    SHA256_INITIAL_STATE: wordList(squareRoots.slice(0, 8).map(high)),
    SHA256_ROUND_CONSTANTS: wordList(cubeRoots.slice(0, 64).map(high)),
    SHA384_INITIAL_STATE: wordList(squareRoots.slice(8)),
    SHA512_INITIAL_STATE: wordList(squareRoots.slice(0, 8)),
    SHA512_ROUND_CONSTANTS: wordList(cubeRoots),
  });
  output.files.set('sha2_constants.h', file(constants));
  output.files.set('keccak_constants.h', file(defines({ KECCAK_ROUND_CONSTANTS: wordList(keccakRoundConstants()) })));
  for (const name of ['hash', 'sha1']) addUnit(output, { file: `${name}.c`, cold: true }, include(`hash/${name}.c`));
  for (const name of ['sha256', 'sha512', 'shake256', 'sm3'])
    addUnit(output, { file: `${name}.c` }, include(`hash/${name}.c`));
  if (hasShaInstructions(target))
    addUnit(output, { file: `sha256_${target}.c`, features: ['SHA'] }, include(`hash/sha256_${target}.c`));
  if (target === 'x64')
    addUnit(output, { file: 'sha512_x64.c', features: ['AVX2', 'BMI2'] }, include('hash/sha512_x64.c'));
  return output;
}
