/** npm run reference [-- --check]: writes docs/reference/ from the built declarations, or checks that it is current. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROTOCOLS, type Protocol } from '../native/abi/protocols.ts';
import { modulesOf } from './lib/npm-tools.ts';
import { fromRoot } from './lib/paths.ts';
import { run } from './lib/process.ts';

const typesOf = ({ name }: Protocol): string => `node/scheme/${name}/types`;

/** The root does not export these protocols, so the page takes them from their curves' entry points. */
const BESIDE_CURVES = PROTOCOLS.filter(({ entry, exports }) => entry === 'curve' && !exports?.inRoot).flatMap(
  (protocol) => [...protocol.curves.map((id) => `node/curve/${id}`), typesOf(protocol)],
);

/** Each page, and the declarations under dist/ that it exports. Every other curve and group has the type of one of these. */
const PAGES: Readonly<Record<string, readonly string[]>> = {
  curvelanes: ['node/index', ...BESIDE_CURVES, 'node/curve/all', 'node/curve/custom'],
  keys: ['node/key-files/types'],
  pool: ['node/pool/types'],
  stream: ['node/stream/types'],
  explain: ['node/explain/types'],
  'groups and oprf': PROTOCOLS.filter(({ entry }) => entry === 'group' || entry === 'own').map(typesOf),
  'register and bundlers': ['../ts/accelerate/types'],
};

const README = `# Reference

Every call and type, as your editor also shows them. \`npm run reference\` makes these pages from the declarations.

A curve is an object of one of the types in \`curvelanes\`: start with {@link curvelanes.Curve | Curve}, which has the calls that all share. On the
other pages, each method of \`KeyFiles\`, \`Pools\`, \`Streams\`, \`Explanations\`, \`Oprfs\`, \`Registered\` and \`Bundlers\` is a function that its entry point exports.
`;

// TypeDoc demands comments only in the package that its entry points lie in, so the folder must be within ours.
const [folder, kept] = [fromRoot('build', 'typedoc'), fromRoot('docs', 'reference')];
const made = process.argv.includes('--check') ? join(folder, 'pages') : kept;
mkdirSync(folder, { recursive: true });

function written(name: string, contents: string | object): string {
  writeFileSync(join(folder, name), typeof contents === 'string' ? contents : JSON.stringify(contents));
  return join(folder, name);
}

const contentsOf = (pages: string): string =>
  JSON.stringify(
    readdirSync(pages)
      .sort()
      .map((name) => [name, readFileSync(join(pages, name), 'utf8')]),
  );

const exporting = (path: string): string => `export * from ${JSON.stringify(fromRoot('dist', `${path}.js`))};`;
const entryPoints = Object.entries(PAGES).map(([name, paths]) =>
  written(`${name.replaceAll(' ', '-')}.ts`, paths.map(exporting).join('\n')),
);
const compilerOptions = { strict: true, module: 'preserve', target: 'es2022', types: [] };
const modules = await modulesOf('typedoc');
const options = {
  entryPoints,
  tsconfig: written('tsconfig.json', { compilerOptions, files: entryPoints }),
  plugin: [join(modules, 'typedoc-plugin-markdown', 'dist', 'index.js')],
  out: made,
  name: 'Reference',
  readme: written('README.md', README),
  mergeReadme: true,
  router: 'module',
  disableSources: true,
  hidePageHeader: true,
  hideBreadcrumbs: true,
  excludeExternals: true,
  useCodeBlocks: true,
  useCustomAnchors: false,
  sort: ['source-order'],
  groupOrder: ['Interfaces', 'Classes', 'Type Aliases', 'Functions', 'Variables'],
  parametersFormat: 'table',
  interfacePropertiesFormat: 'table',
  classPropertiesFormat: 'table',
  typeAliasPropertiesFormat: 'table',
  propertyMembersFormat: 'table',
  typeDeclarationFormat: 'table',
  validation: { notExported: false, invalidLink: true, notDocumented: true },
  requiredToBeDocumented: ['Method', 'Function', 'Class', 'Interface'],
  intentionallyNotDocumented: [
    'register-and-bundlers.Bundlers.esbuild.__type.setup',
    'register-and-bundlers.Bundlers.webpack.__type.apply',
    'curvelanes.AsyncOptions.pool.__type.close',
  ],
  treatWarningsAsErrors: true,
};
await run(join(modules, '.bin', 'typedoc'), ['--options', written('typedoc.json', options)]);
if (contentsOf(made) !== contentsOf(kept))
  throw new Error('docs/reference/ is out of date; run: npm run build && npm run reference');
