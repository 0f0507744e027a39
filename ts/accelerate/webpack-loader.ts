/** webpack changes source only through a loader, which it wants as a file. */
import { changed, type Plan } from './bundling.ts';

interface Context {
  readonly resourcePath: string;
  getOptions(): Plan;
  emitWarning(warning: Error): void;
}

export default function loader(this: Context, source: string): string {
  const warn = (message: string): void => this.emitWarning(new Error(message));
  return changed(this.getOptions(), this.resourcePath, source, '__webpack_base_uri__', warn) ?? source;
}
