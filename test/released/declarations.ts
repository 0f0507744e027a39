/** A package's declarations, as strict TypeScript sees them from an ES module and from CommonJS. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const ts = createRequire(import.meta.url)('typescript');

const OPTIONS = {
  strict: true,
  noEmit: true,
  module: ts.ModuleKind.NodeNext,
  target: ts.ScriptTarget.ES2022,
  lib: ['lib.es2022.d.ts', 'lib.webworker.d.ts'],
  types: [],
};

const EXTENSIONS = { import: 'mts', require: 'cts' };

const parsed = new Map();

/** `sources` are given as text. `edit` may change any file as it is read. */
function programOf(sources: Record<string, string>, edit, options = OPTIONS) {
  const host = ts.createCompilerHost(options);
  host.getSourceFile = (path: string, version) => {
    const text = edit(sources[path] ?? readFileSync(path, 'utf8'));
    if (parsed.get(path)?.text !== text) parsed.set(path, ts.createSourceFile(path, text, version));
    return parsed.get(path);
  };
  return ts.createProgram(Object.keys(sources), options, host);
}

/** The paths of a type's members, with `?` after an optional one; or the alternatives of a union of literals. */
function membersOf(program, type, depth = 3): string[] {
  const checker = program.getTypeChecker();
  // The members of a mapped type have no declarations.
  const isOwn = ({ declarations = [] }) =>
    declarations.length === 0 || declarations.some((node) => !program.isSourceFileDefaultLibrary(node.getSourceFile()));
  if (type.isUnion() && type.types.every((each) => each.isLiteral())) return type.types.map(({ value }) => `=${value}`);
  if (depth === 0) return [];
  return checker
    .getPropertiesOfType(type)
    .filter(isOwn)
    .flatMap((member) => {
      const name = checker.symbolToString(member);
      const inner = membersOf(program, checker.getNonNullableType(checker.getTypeOfSymbol(member)), depth - 1);
      return [member.flags & ts.SymbolFlags.Optional ? `${name}?` : name, ...inner.map((each) => `${name}.${each}`)];
    });
}

/** A list of names for each entry point, and for each export that has members. `way` is `import` or `require`. */
export function declaredNames(folder: string, way: string, entries: string[], edit = (text: string) => text) {
  const path = join(folder, `entries.${EXTENSIONS[way]}`);
  const program = programOf({ [path]: entries.map((entry) => `import {} from '${entry}';`).join('\n') }, edit);
  const checker = program.getTypeChecker();
  const names: Record<string, string[]> = {};
  for (const { moduleSpecifier } of program.getSourceFile(path).statements) {
    const entry = moduleSpecifier.text;
    const module = checker.getSymbolAtLocation(moduleSpecifier);
    names[entry] = [];
    for (const exported of module ? checker.getExportsOfModule(module) : []) {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const [isType, isValue] = [ts.SymbolFlags.Type, ts.SymbolFlags.Value].map((flags) => symbol.flags & flags);
      if (isType) names[entry].push(`${exported.name}:type`);
      if (isValue) names[entry].push(`${exported.name}:value`);
      const members = membersOf(
        program,
        isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol),
      );
      if (members.length > 0) names[`${entry}#${exported.name}`] = members;
    }
  }
  return names;
}

/** The compiler's complaints about this source, and about the package's declarations that it reaches. */
export function typeErrors(folder: string, way: string, source: string, edit = (text: string) => text): string[] {
  const program = programOf({ [join(folder, `calls.${EXTENSIONS[way]}`)]: source }, edit);
  return program
    .getSourceFiles()
    .filter((file) => !program.isSourceFileDefaultLibrary(file))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
    .map((diagnostic) => ts.formatDiagnostic(diagnostic, ts.createCompilerHost(OPTIONS)));
}

/** The complaints about programs in JavaScript, by name, as TypeScript for Node and the DOM. A parameter needs no type. */
export function typeErrorsOfPrograms(folder: string, programs: Record<string, string>): string[] {
  const options = { ...OPTIONS, noImplicitAny: false, lib: ['lib.es2023.d.ts', 'lib.dom.d.ts'], types: ['node'] };
  const sources = Object.entries(programs).map(([name, code]) => [join(folder, `${name}.mts`), code]);
  const program = programOf(Object.fromEntries(sources), (text) => text, options);
  return sources
    .map(([path]) => program.getSourceFile(path))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
    .map((diagnostic) => ts.formatDiagnostic(diagnostic, ts.createCompilerHost(options)));
}
