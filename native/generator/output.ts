/** What the generator makes: files, and the units among them that are compiled. */
import { type Engine, type EngineName, engineBit, type Feature } from './engines.ts';
import { defines, file, type Lines, textModule } from './print/text.ts';

/** A unit is one compilation. Its file includes whatever it needs, from native/ or from beside it. */
export interface Unit {
  readonly file: string;
  readonly features?: readonly Feature[];
  /** A cold unit is outside the inner loops, so its size may matter more than its speed. */
  readonly cold?: true;
}

export interface Output {
  readonly files: Map<string, string>;
  readonly units: Unit[];
}

/** A field and its formulas, as the lines of one header and of one source file. */
export interface Arithmetic {
  readonly declarations: Lines;
  readonly definitions: Lines;
  readonly extension: 'c' | 'S' | 'wat';
}

export const emptyOutput = (): Output => ({ files: new Map(), units: [] });

export const include = (...paths: string[]): Lines => paths.map((path) => `#include "${path}"`);

export function addUnit(output: Output, unit: Unit, ...lines: Lines[]): void {
  output.files.set(unit.file, file(...lines));
  output.units.push(unit);
}

/** Families may name the same unit, which is then compiled once. */
export function merge(outputs: readonly Output[]): Output {
  const units = new Map(outputs.flatMap((output) => output.units).map((unit) => [unit.file, unit]));
  return { files: new Map(outputs.flatMap((output) => [...output.files])), units: [...units.values()] };
}

/** Adds an engine's header and its field, and compiles each of `units` over that field. */
export function addEngine(
  output: Output,
  family: string,
  [name, engine]: readonly [EngineName, Engine],
  { declarations, definitions, extension }: Arithmetic,
  units: readonly (readonly string[])[],
): void {
  const prefix = `${family}_${name}`;
  output.files.set(
    `${prefix}.h`,
    file(
      '#pragma once',
      defines({
        ENGINE: prefix,
        ENGINE_BIT: engineBit(name),
        ENGINE_QUAD: Number(engine.quad ?? false),
        ENGINE_LANES: engine.lanes,
      }),
      include(`${family}.h`, `machine/${engine.machine}.h`),
      declarations,
    ),
  );
  // A module in wasm's text format is not compiled, but merged after the link.
  if (extension === 'wat') output.files.set(`${prefix}_field.wat`, textModule(definitions));
  else {
    addUnit(
      output,
      { file: `${prefix}_field.${extension}`, features: engine.needs },
      extension === 'c' ? include(`${prefix}.h`) : [],
      definitions,
    );
  }
  for (const [i, sources] of units.entries()) {
    addUnit(
      output,
      // A second unit has a field of its own, and so inner loops.
      { file: `${prefix}_group${i || ''}.c`, features: engine.needs, ...(i === 0 && { cold: true }) },
      include(`${prefix}.h`, ...sources.map((source) => `engine/${source}`)),
    );
  }
}
