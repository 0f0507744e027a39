/** The types of `curvelanes/register` and `curvelanes/bundlers`. */

/** The exports of `curvelanes/register` and `curvelanes/register/verify`. */
export interface Registered {
  /** One entry for each copy that this thread has loaded of a package that can be accelerated. */
  report(): {
    /** The package's name. */
    name: string;
    /** The copy's folder. */
    path: string;
    version: string;
    accelerated: boolean;
    /** Why the copy, or some of its calls, still run the package's own code. */
    reason?: string;
  }[];
}

/** The options of each bundler's plugin. */
export interface PluginOptions {
  /** `'verify'` takes only the calls that have no secret. The default is `true`. */
  accelerate?: boolean | 'verify';
  /** Platforms, such as `'linux-x64'`, whose addons are written beside a bundle for Node. */
  addon?: readonly string[];
}

/** The exports of `curvelanes/bundlers`. Each plugin speeds up the same packages as `register`, in a bundle. */
export interface Bundlers {
  /** The plugin for esbuild. */
  esbuild(options?: PluginOptions): { name: string; setup(build: unknown): void };
  /** The plugin for Rollup. */
  rollup(options?: PluginOptions): { name: string };
  /** The plugin for Vite. */
  vite(options?: PluginOptions): { name: string };
  /** The plugin for webpack. */
  webpack(options?: PluginOptions): { apply(compiler: unknown): void };
}
