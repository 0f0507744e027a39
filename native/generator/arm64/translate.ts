/**
 * AArch64 from the x64 code that uses one carry flag, so that every field shape is written once. A `mulx` becomes `mul`
 * and `umulh`, and the two passes of a row become chains of `adcs`.
 */

import type { ProcedureOf } from '../assembly.ts';
import { remembered } from '../remembered.ts';
import type * as x64 from '../x64/instructions.ts';
import type { Procedure } from '../x64/lower.ts';
import { CALLEE_SAVED, type Instruction, LINK, type Mnemonic, type Operand, type Register } from './instructions.ts';
import { isMemory, keyOf, Renamer } from './registers.ts';

/** A load looks this far ahead for a use of the next word, which it could then load too. */
const LOOKAHEAD = 16;

/** Says how AArch64's carry flag relates to x64's. After a subtraction it is the opposite. */
type Carry = 'same' | 'opposite' | 'clear' | undefined;

const subroutines = new WeakMap<x64.Subroutine, Instruction['target']>();

function translateBody(body: readonly x64.Instruction[], isSubroutine: boolean): Instruction[] {
  const state = new Renamer(isSubroutine);
  let carry: Carry;

  const step = ({ mnemonic, operands: [a, b, c], target }: x64.Instruction, index: number): unknown => {
    const isWanted = (word: x64.Memory): boolean => {
      const isIt = (operand: x64.Operand): boolean => isMemory(operand) && keyOf(operand) === keyOf(word);
      const next = body.slice(index, index + LOOKAHEAD).find((each) => each.target || each.operands.some(isIt));
      return next !== undefined && next.mnemonic !== 'lea' && next.operands.slice(1).some(isIt);
    };
    const read = (operand: x64.Operand): Register => state.read(operand, isWanted);
    const set = (name: Mnemonic, ...sources: Operand[]): void =>
      state.emit(name, state.write(a as x64.Register), ...sources);
    const chain = (name: Mnemonic, after: Carry): void => {
      set(name, read(a), read(b));
      carry = after;
    };
    const need = (...allowed: Carry[]): void => {
      if (!allowed.includes(carry)) throw new Error(`${mnemonic} cannot follow a carry that is ${carry}`);
    };

    switch (mnemonic) {
      case 'mov':
      case 'movabs':
        return isMemory(a) ? state.store(a, read(b)) : state.move(a as x64.Register, read(b));
      case 'lea': {
        const { base, offset } = state.address(b as x64.Memory);
        return set('add', base, BigInt(offset));
      }
      case 'call': {
        const callee = target as x64.Subroutine;
        carry = undefined;
        return state.call(
          remembered(subroutines, callee, () => ({ ...callee, code: translateBody(callee.code, true) })),
        );
      }
      case 'add':
        return chain('adds', 'same');
      case 'adc':
        need('same', 'clear');
        return chain(carry === 'clear' ? 'adds' : 'adcs', 'same');
      case 'sub':
        return chain('subs', 'opposite');
      case 'sbb':
        need('opposite');
        return chain('sbcs', 'opposite');
      case 'cmp':
        carry = undefined;
        return state.emit('subs', 'xzr', read(a), read(b));
      case 'cmovc':
        need('same', 'opposite');
        return set('csel', read(b), read(a), carry === 'same' ? 'cs' : 'cc');
      case 'cmovne':
        return set('csel', read(b), read(a), 'ne');
      case 'mulx': {
        const factors = [read('rdx'), read(c)];
        state.emit('mul', state.write(b as x64.Register, ...factors), ...factors);
        return set('umulh', ...factors);
      }
      case 'btr': {
        // Doubling carries out the top bit.
        const word = read(a);
        const top = b === 63n ? word : state.spare();
        if (top !== word) state.emit('lsl', top, word, 63n - (b as bigint));
        state.emit('adds', 'xzr', top, top);
        carry = 'same';
        return set('and', word, BigInt.asUintN(64, ~(1n << (b as bigint))));
      }
      case 'xor':
        if (a !== b) throw new Error('xor only clears');
        carry = 'clear';
        return state.move(a as x64.Register, 'xzr');
    }

    carry = undefined;
    switch (mnemonic) {
      case 'imul':
        return set('mul', read(b), read(c ?? a));
      case 'and':
        return set('and', read(a), read(b));
      case 'shl':
      case 'shr':
        return set(mnemonic === 'shl' ? 'lsl' : 'lsr', read(a), b as bigint);
      case 'shrd':
        return set('extr', read(b), read(a), c as bigint);
      default:
        throw new Error(`${mnemonic} has no translation`);
    }
  };
  for (const [index, instruction] of body.entries()) step(instruction, index);
  return state.code;
}

const registersOf = (code: readonly Instruction[]): Operand[] =>
  code.flatMap(({ operands, target }) => (target ? [LINK, ...registersOf(target.code)] : operands));

/** Gives one function of the standard calling convention. It saves the registers that its subroutines use too. */
export function translate({ formula, body, frameBytes }: Procedure): ProcedureOf<Operand> {
  const code = translateBody(body, false);
  const used = new Set(registersOf(code));
  const saved = [...CALLEE_SAVED, LINK].filter((register) => used.has(register));
  const pairs = Array.from({ length: Math.ceil(saved.length / 2) }, (_, i) => saved.slice(2 * i, 2 * i + 2));
  const transfer = (kind: 'ld' | 'st'): Instruction[] =>
    pairs.map((pair, i) => ({
      mnemonic: `${kind}${pair.length === 2 ? 'p' : 'r'}`,
      operands: [...pair, { base: 'sp', offset: 16 * i }],
    }));
  const moveStack = (mnemonic: 'add' | 'sub', bytes: number): Instruction[] =>
    bytes > 0 ? [{ mnemonic, operands: ['sp', 'sp', BigInt(16 * Math.ceil(bytes / 16))] }] : [];
  return {
    formula,
    code: [
      ...moveStack('sub', 8 * saved.length),
      ...transfer('st'),
      ...moveStack('sub', frameBytes),
      ...code,
      ...moveStack('add', frameBytes),
      ...transfer('ld'),
      ...moveStack('add', 8 * saved.length),
    ],
  };
}
