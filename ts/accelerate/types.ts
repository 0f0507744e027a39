/** The types of `curvelanes/register` and `curvelanes/bundlers`. */

export interface Registered {
  /** One entry for each copy of `@noble/curves` that this thread has loaded. */
  report(): {
    /** The copy's folder. */
    path: string;
    version: string;
    accelerated: boolean;
    /** Why the copy, or some of its calls, still run noble's own code. */
    reason?: string;
  }[];
}

export interface PluginOptions {
  /** `'verify'` takes only the calls that have no secret. The default is `true`. */
  accelerate?: boolean | 'verify';
  /** Platforms, such as `'linux-x64'`, whose addons are written beside a bundle for Node. */
  addon?: readonly string[];
}

export interface Bundlers {
  esbuild(options?: PluginOptions): { name: string; setup(build: unknown): void };
  rollup(options?: PluginOptions): { name: string };
  vite(options?: PluginOptions): { name: string };
  webpack(options?: PluginOptions): { apply(compiler: unknown): void };
}
