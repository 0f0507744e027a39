/** Prints proved ladders as a module in wasm's text format, and the header through which C calls them. */

import type { Formula } from '../formulas/program.ts';
import { bitLength } from '../integers.ts';
import type { Arithmetic } from '../output.ts';
import { defines } from '../print/text.ts';
import { CONSTANTS, PRIME } from './field.ts';
import { BIASED, lower } from './lower.ts';
import { LIMBS, type Place, type Stage, type Statement } from './program.ts';
import { prove } from './proof.ts';

const VECTOR_BYTES = 16;
const INSTRUCTIONS = { add: 'f64x2.add', subtract: 'f64x2.sub', multiply: 'f64x2.mul' };

/** The lines of some statements, and how many locals they use. Those that are `invariant` may stand before a loop. */
interface Body {
  readonly invariant: string[];
  readonly lines: string[];
  readonly locals: number;
}

/** A value is nested in its only user if that follows at once, and otherwise takes the lowest free local. */
function printStatements(statements: readonly Statement[]): Body {
  const locals: (Statement | undefined)[] = statements.filter(({ op }) => op === 'constant');
  const invariant: string[] = [];
  const lines: string[] = [];
  const usersOf = (value: Statement): Statement[] =>
    statements.flatMap((user) => user.operands.filter((operand) => operand === value).map(() => user));
  const address = ([pointer, index]: Place): string => `offset=${VECTOR_BYTES * index} (local.get $p${pointer})`;
  function expression(statement: Statement, a: string, b: string): string {
    switch (statement.op) {
      case 'load':
        return `(v128.load ${address(statement.place)})`;
      case 'store':
        return `(v128.store ${address(statement.place)} ${a})`;
      case 'constant':
        return `(v128.const f64x2 ${statement.lanes.join(' ')})`;
      case 'select':
        return `(v128.bitselect ${a} ${b} (local.get $masks))`;
      case 'shuffle': {
        const bytes = statement.lanes.flatMap((lane) => [0, 1, 2, 3, 4, 5, 6, 7].map((byte) => 8 * lane + byte));
        return `(i8x16.shuffle ${bytes.join(' ')} ${a} ${b})`;
      }
      case 'round':
        return `(f64x2.sub (f64x2.add ${a} ${b}) ${b})`;
      default:
        return `(${INSTRUCTIONS[statement.op]} ${a} ${b})`;
    }
  }

  let nested: [Statement, string] | undefined;
  for (const [at, statement] of statements.entries()) {
    const operands = statement.operands.map((value) =>
      value === nested?.[0] ? nested[1] : `(local.get $v${locals.indexOf(value)})`,
    );
    // The nested operand goes first, which compresses better. Only a sum or a product has one.
    if (nested && statement.operands[1] === nested[0]) operands.reverse();
    const text = expression(statement, operands[0], operands[1]);
    for (const value of statement.operands) {
      const isDead = value.op !== 'constant' && locals.includes(value) && usersOf(value).at(-1) === statement;
      if (isDead) locals[locals.indexOf(value)] = undefined;
    }
    const [user, another] = usersOf(statement);
    nested = undefined;
    if (statement.op === 'constant') invariant.push(`(local.set $v${locals.indexOf(statement)} ${text})`);
    else if (!user) lines.push(text);
    else if (!another && user === statements[at + 1] && ['add', 'multiply'].includes(user.op))
      nested = [statement, text];
    else {
      const free = locals.includes(undefined) ? locals.indexOf(undefined) : locals.length;
      locals[free] = statement;
      lines.push(`(local.set $v${free} ${text})`);
    }
  }
  return { invariant, lines, locals: locals.length };
}

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
const plus = (local: string, vectors: number): string =>
  `(i32.add (local.get ${local}) (i32.const ${VECTOR_BYTES * vectors}))`;
const vectorLocals = (count: number): string =>
  Array.from({ length: count }, (_, i) => `(local $v${i} v128)`).join(' ');

function printStage(stage: Stage): Omit<Body, 'invariant'> {
  if ('call' in stage) {
    const pointers = stage.pointers.map((index) => plus('$frame', index));
    return { lines: [`(call $${stage.call.name} (local.get $frame) ${pointers.join(' ')})`], locals: 0 };
  }
  const { invariant, lines, locals } = printStatements(stage.eachLimb);
  const again = `(br_if $limb (i32.ne (local.tee $p0 ${plus('$p0', 1)}) ${plus('$frame', LIMBS)}))`;
  const loop = ['(loop $limb', ...indented([...lines, again]), ')'];
  return { lines: [...invariant, '(local.set $p0 (local.get $frame))', ...loop], locals };
}

/**
 * A program runs `count` times, with masks from the top bits of an integer for each lane. That loop is here because an
 * engine optimises this function well before its caller.
 */
function printProgram(name: string, stages: readonly Stage[]): string[] {
  const printed = stages.map(printStage);
  const lanes = ['$first', '$second'];
  const [first, second] = lanes.map((lane) => `(i64.shr_s (local.get ${lane}) (i64.const 63))`);
  const once = [
    `(local.set $masks (i64x2.replace_lane 1 (i64x2.splat ${first}) ${second}))`,
    ...printed.flatMap(({ lines }) => lines),
    ...lanes.map((lane) => `(local.set ${lane} (i64.shl (local.get ${lane}) (i64.const 1)))`),
    '(br_if $again (local.tee $count (i32.sub (local.get $count) (i32.const 1))))',
  ];
  const parameters = '(param $frame i32) (param $first i64) (param $second i64) (param $count i32)';
  const locals = `(local $p0 i32) (local $masks v128) ${vectorLocals(Math.max(...printed.map((stage) => stage.locals)))}`;
  return [
    `(func $${name} (export "${name}") ${parameters}`,
    ...indented([locals, '(loop $again', ...indented(once), ')']),
    ')',
  ];
}

function printModule(names: readonly string[], programs: readonly Stage[][]): string[] {
  const calls = programs.flat().filter((stage) => 'call' in stage);
  const routines = [...new Map(calls.map(({ call, pointers }) => [call, pointers.length]))].flatMap(
    ([routine, count]) => {
      const { invariant, lines, locals } = printStatements(routine.statements);
      const parameters = Array.from({ length: count + 1 }, (_, i) => `(param $p${i} i32)`).join(' ');
      return [`(func $${routine.name} ${parameters}`, ...indented([vectorLocals(locals), ...invariant, ...lines]), ')'];
    },
  );
  const exported = programs.flatMap((stages, i) => printProgram(names[i], stages));
  return ['(module', ...indented(['(import "main" "memory" (memory 0))', ...exported, ...routines]), ')'];
}

/** A double's bits, as a C constant. */
const bitsOf = (value: number): string => `0x${new BigUint64Array(Float64Array.of(value).buffer)[0].toString(16)}`;

/** Each ladder is three of the formulas in a row: its entry, its step and its exit. */
export function floatArithmetic(p: unknown, formulas: readonly Formula[], prefix: string): Arithmetic {
  if (p !== PRIME) throw new Error('only 2^255 - 19 has a field in floating point');
  const names = formulas.map(({ name }) => name);
  const programs = formulas.map(lower);
  for (let first = 0; first < programs.length; first += 3) prove(programs.slice(first, first + 3));
  // Every element that a loop writes is some product's operand, or else lies below the temporaries.
  const vectors = LIMBS + Math.max(...programs.flat().flatMap((stage) => ('call' in stage ? stage.pointers : [])));
  const declarations = [
    defines({
      FLOAT_LIMBS: LIMBS,
      'FLOAT_OFFSET(limb)': `((${bitLength(PRIME)} * (limb) + ${LIMBS - 1}) / ${LIMBS})`,
      FLOAT_CONSTANTS: `{${CONSTANTS.map(bitsOf).join(', ')}}`,
      FLOAT_BIASED: BIASED,
      FLOAT_FRAME_VECTORS: vectors,
    }),
    names.map(
      (name) =>
        `__attribute__((import_module("${prefix}_field"), import_name("${name}"))) ` +
        `void float_${name}(word *frame, uint64_t first, uint64_t second, unsigned count);`,
    ),
  ];
  return { declarations, definitions: printModule(names, programs), extension: 'wat' };
}
