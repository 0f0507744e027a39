/** What every bundler's plugin does: it changes some modules' source, and copies addons. */
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { dirname, isAbsolute, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FIELDS } from './fields.ts';
import {
  CANDIDATES,
  HOOKS,
  isCommonJs,
  type KnownModule,
  type Mode,
  recognise,
  sentenceOn,
  splice,
  withPrologue,
} from './transform.ts';

export const HERE = dirname(fileURLToPath(import.meta.url));
const ADDONS = join(HERE, '..', 'addon');

export const CORE = /[\\/](?:node|commonjs)[\\/]curvelanes-core\.js$/;
export const CHANGED = new RegExp(`${CANDIDATES.source}|${CORE.source}`);

export interface Plan {
  readonly mode?: Mode;
  readonly addon: readonly string[];
}

const badOption = (message: string): Error => Object.assign(new TypeError(message), { code: 'INVALID_ARGUMENT' });

export function planOf(options: unknown = {}): Plan {
  if (typeof options !== 'object' || options === null) throw badOption('options must be an object; or leave it out');
  const { accelerate = true, addon = [], ...others } = options as Record<string, unknown>;
  const [unknown] = Object.keys(others);
  if (unknown) throw badOption(`options has the unknown key ${JSON.stringify(unknown)}; use accelerate or addon`);
  if (typeof accelerate !== 'boolean' && accelerate !== 'verify')
    throw badOption("options.accelerate must be true, false or 'verify'");
  const files = existsSync(ADDONS) ? readdirSync(ADDONS) : [];
  const platforms = files.flatMap((file) => /^.*(?=\.node$)/.exec(file) ?? []);
  if (!Array.isArray(addon) || !addon.every((platform) => platforms.includes(platform)))
    throw badOption(
      `options.addon must be an array of the platforms that are installed: ${platforms.join(', ') || 'none'}`,
    );
  return { mode: accelerate === true ? 'all' : accelerate || undefined, addon: [...addon] };
}

/** By path, since under pnpm a package cannot find this one by name. */
function importing(source: string, filename: string, file: string, name: string, as: string): string {
  const path = relative(dirname(filename), join(HERE, file));
  const specifier = JSON.stringify((isAbsolute(path) ? path : `./${path}`).replaceAll('\\', '/'));
  return isCommonJs(source)
    ? `const ${as} = require(${specifier}).${name};`
    : `import { ${name} as ${as} } from ${specifier};`;
}

function accelerated(module: KnownModule, filename: string, source: string): string | undefined {
  const prologue = new Set<string>();
  const need = (file: string, name: string, as = `${HOOKS}${name}`): string => {
    prologue.add(importing(source, filename, file, name, as));
    return as;
  };
  const spliced = splice(module, source);
  if (!module.copy.accelerated) return undefined;
  // A group is named only inside what needs it, so it too is dropped with that.
  const linked = (spliced ?? source)
    .replace(
      /curvelanes\$\.groups\.group\('(\w+)'\)/g,
      (_, id) => `() => ${need(`group-${id}.js`, id, `${HOOKS}${id}Group`)}`,
    )
    .replace(/curvelanes\$\.groups\.(\w+)/g, (_, hook) => need('group-hooks.js', hook))
    .replace(/curvelanes\$\.curves\.(\w+)/g, (_, id) => `(() => ${need(`curve-${id}.js`, id, `${HOOKS}${id}Curve`)})`);
  const { hooks, primes } = module.described;
  if (linked.includes(`${HOOKS}.`)) prologue.add(`const ${HOOKS} = ${need(`${hooks}.js`, 'hooksFor')}();`);
  // A field's curves hang on noble's own constant, so a bundler that drops one drops the other.
  const supplied = linked.replace(/BigInt\('(0x[\da-f]+|\d+)'\)/g, (constant, digits) => {
    const [id] = FIELDS.get(BigInt(digits)) ?? [];
    if (!id || !primes?.includes(module.file)) return constant;
    return `/* @__PURE__ */ ${need('hooks.js', 'supply')}(/* @__PURE__ */ ${constant}, ${need(`${id}.js`, 'curves', HOOKS + id)})`;
  });
  return prologue.size > 0 ? withPrologue([...prologue].join(''), supplied) : undefined;
}

/** The paths of the copies that each plugin has warned of. */
const warned = new WeakMap<Plan, Set<string>>();

/** The new source, if it changes. `bundleUrl` is an expression for the URL of the bundle that the module will be in. */
export function changed(
  plan: Plan,
  filename: string,
  source: string,
  bundleUrl: string,
  warn: (message: string) => void,
): string | undefined {
  const { mode, addon } = plan;
  if (CORE.test(filename))
    return addon.length > 0 ? withPrologue(`const CURVELANES_BUNDLE_URL = ${bundleUrl};`, source) : undefined;
  const module = mode && !source.includes(HOOKS) && recognise(filename, mode);
  if (!module) return undefined;
  const result = accelerated(module, filename, source);
  const { copy } = module;
  const paths = warned.get(plan) ?? new Set();
  if (copy.reason && !paths.has(copy.path)) {
    warned.set(plan, paths.add(copy.path));
    warn(sentenceOn(copy));
  }
  return result;
}

/** Where ts/runtime/backend/installed.ts looks, from a bundle in `folder`. */
export function writeAddons({ addon }: Plan, folder: string): void {
  for (const file of addon.length > 0 ? readdirSync(ADDONS) : [])
    if (addon.some((platform) => file.startsWith(`${platform}.`)))
      cpSync(join(ADDONS, file), join(folder, 'curvelanes', 'addon', file));
}
