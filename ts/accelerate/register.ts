/** `curvelanes/register` and `curvelanes/register/verify`: from now on, this thread loads the packages with hooks in them. */
import Module, { createRequire, type LoadFnOutput } from 'node:module';
import { entryOf, FIELDS } from './fields.ts';
import { accelerated, loaded, REGISTRATION, type Setting } from './loading.ts';
import { type Copy, isCommonJs, type Mode, recognise, sentenceOn } from './transform.ts';
import type { Registered } from './types.ts';

/** Set by the build, which makes each entry point from this file. */
declare const MODE: Mode;

type Load = (url: string, context: object) => LoadFnOutput;

/** What Node's types leave out. */
interface Internals {
  registerHooks?(hooks: { load(url: string, context: object, next: Load): LoadFnOutput }): void;
  prototype: { _compile(source: string, filename: string, ...more: unknown[]): unknown };
}

const REQUIRED = 'this Node has no hook for an ES module that is loaded by require; use import, or Node 22.15 or later';

const load = createRequire(import.meta.url);

/**
 * Earlier synchronous hooks change every program: CommonJS that is imported gets a `require` with no `cache`, and a
 * hook on the loaders' thread ends the process.
 */
function hasSoundHooks(): boolean {
  const [major, minor, patch] = process.versions.node.split('.').map((part) => Number.parseInt(part, 10));
  const isFrom = (leastMinor: number, leastPatch: number): boolean => (minor - leastMinor || patch - leastPatch) >= 0;
  return (
    major > 25 || (major === 25 && isFrom(1, 0)) || (major === 24 && isFrom(11, 1)) || (major === 22 && isFrom(22, 3))
  );
}

/** Gives a function that brings `note` up to date. */
function hookLoading(setting: Setting, complain: (copy: Copy) => void): () => void {
  // Bun has none of these hooks, and Deno hangs under them.
  if (process.versions.bun || process.versions.deno) return () => {};
  const { registerHooks, prototype } = Module as unknown as Internals;
  // Every Node needs this, because a loader such as tsx reads CommonJS itself and passes by the other hooks.
  const { _compile } = prototype;
  prototype._compile = function (source, filename, ...more) {
    const copy = recognise(filename, setting.mode)?.copy;
    // A Node that has `registerHooks` sends a required ES module's imports through the hooks, of either kind.
    const isOutOfReach = copy && !registerHooks && !isCommonJs(source);
    if (isOutOfReach)
      complain({ ...copy, accelerated: false, reason: copy.accelerated ? REQUIRED : (copy.reason ?? REQUIRED) });
    return _compile.call(this, isOutOfReach ? source : accelerated(filename, source, setting), filename, ...more);
  };
  if (registerHooks && hasSoundHooks()) {
    registerHooks({ load: (url, context, next) => loaded(url, next(url, context), setting) });
    return () => {};
  }
  const threads: typeof import('node:worker_threads') = load('node:worker_threads');
  // `--require` runs this again on the hooks' own thread.
  if (!threads.isMainThread && !threads.parentPort) return () => {};
  const { port1, port2: port } = new threads.MessageChannel();
  try {
    Module.register('./loader.js', import.meta.url, { data: { mode: setting.mode, port }, transferList: [port] });
  } catch {
    // Node is older than 20.6, or has no permission to start that thread. ES modules then load as they are.
  }
  return () => {
    for (let got = threads.receiveMessageOnPort(port1); got; got = threads.receiveMessageOnPort(port1))
      setting.note(got.message);
  };
}

const curveOf = (id: string): unknown => load(`../commonjs/curve/${entryOf(id)}.js`)[id];
const curves = Object.fromEntries(
  [...FIELDS.values()].flat().map((id) => {
    let curve: unknown;
    return [id, () => (curve ??= curveOf(id))];
  }),
);

type Hooks = Pick<typeof import('./hooks.ts'), 'hooksFor'> & Partial<typeof import('./hooks.ts')>;

/** Loaded with the first copy of a package that needs it. */
function hooksModule(name: string): Hooks {
  const hooks: Hooks = load(`./${name}.cjs`);
  for (const [p, ids] of hooks.suppliers?.size === 0 ? FIELDS : [])
    hooks.suppliers?.set(p, () => ids.map(curveOf) as never);
  return hooks;
}

let groupHooks: object | undefined;
const groups: Record<string, object> = {};

const lazyGroup = (id: string) => (): object => {
  groups[id] ??= load(`../commonjs/curve/group/${id}.js`)[id];
  return groups[id];
};

/** What a changed module calls. */
interface Registration extends Registered {
  hooksAt(path: string, name: string): object;
  /** Warns once that all or part of a copy is left alone. In the strict mode it throws, each time. */
  complain(copy: Copy): void;
}

function register(mode: Mode): Registration {
  const entries = new Map<string, Copy>();
  const warned = new Set<string>();

  /** An entry keeps its first reason, unless a later one leaves the whole copy alone. */
  function note(copy: Copy): void {
    const entry = entries.get(copy.path);
    if (!entry || (entry.accelerated && (!copy.accelerated || !entry.reason))) entries.set(copy.path, { ...copy });
  }

  function warn(copy: Copy): void {
    if (!warned.has(copy.path)) process.emitWarning(sentenceOn(copy), 'CurvelanesWarning');
    warned.add(copy.path);
  }

  function complain(copy: Copy): void {
    note(copy);
    if (process.env.CURVELANES_REGISTER === 'strict')
      throw Object.assign(new Error(`${sentenceOn(copy)} (CURVELANES_REGISTER is strict)`), {
        code: 'BACKEND_UNAVAILABLE',
      });
    warn(copy);
  }

  const catchUp = hookLoading({ mode, note }, complain);

  return {
    complain,
    hooksAt(path, name) {
      const hooks = hooksModule(name).hooksFor((reason, isAll) => {
        catchUp();
        const copy = { ...(entries.get(path) as Copy), accelerated: !isAll, reason };
        note(copy);
        if (isAll) warn(copy);
      });
      return {
        ...hooks,
        curves,
        get groups() {
          groupHooks ??= { ...load('./group-hooks.cjs'), group: lazyGroup };
          return groupHooks;
        },
      };
    },
    report() {
      catchUp();
      return Array.from(entries.values(), (entry) => ({ ...entry }));
    },
  };
}

const KEY = Symbol.for(REGISTRATION);
if (!(KEY in globalThis)) Object.defineProperty(globalThis, KEY, { value: register(MODE) });

export const { report } = Reflect.get(globalThis, KEY) as Registered;
