/** Which addon this process may load, and whether its file is whole. */
import { type Files, installed } from './installed.ts';

/** The released addons for these systems have never been executed. Take a system off once they have passed on it. */
const NEVER_EXECUTED: readonly string[] = ['darwin'];

/** A build on the user's own machine writes this empty file, to tell its addon from a released one. */
export const builtHereMark = (addon: string): string => `${addon}.built-here`;

export const hasNeverExecuted = (platform: string): boolean => NEVER_EXECUTED.includes(platform);

const ELF_MAGIC = 0x7f454c46;
const PT_LOAD = 1;

/**
 * An ELF loader maps segments that lie past the file's end, and the process then dies in them. Those of macOS and Windows
 * refuse such a file. This reads only what the file says of itself, so stripping or signing it does no harm.
 */
function refuseTruncated(files: Files, path: string): void {
  const file = files.openSync(path, 'r');
  const read = (place: number, length: number): DataView => {
    const view = new DataView(new ArrayBuffer(length));
    if (files.readSync(file, view, 0, length, place) < length)
      throw new Error(`${path} is truncated; install the package again`);
    return view;
  };
  try {
    const header = read(0, 64);
    if (header.getUint32(0) !== ELF_MAGIC) return;
    // Members lie further apart in a 64-bit file. No addon is so large that their high halves matter.
    const word = header.getUint8(4) === 2 ? 8 : 4;
    const [entryBytes, count] = [30, 32].map((place) => header.getUint16(place + 3 * word, true));
    const segments = read(header.getUint32(24 + word, true), count * entryBytes);
    for (let entry = 0; entry < segments.byteLength; entry += entryBytes) {
      const [type, start, length] = [0, 1, 4].map((member) => segments.getUint32(entry + member * word, true));
      if (type === PT_LOAD && length > 0) read(start + length - 1, 1);
    }
  } finally {
    files.closeSync(file);
  }
}

/** Gives the addon's path, or throws the reason not to load it. `isDemanded` says that the user has asked for it. */
export function addonPath(isDemanded: boolean): string {
  const { dist, files } = installed();
  if (process.arch === 'arm' && Number(Reflect.get(process.config.variables, 'arm_version')) < 7)
    throw new Error('it needs ARMv7');
  const path = `${dist}/addon/${process.platform}-${process.arch}.node`;
  refuseTruncated(files, path);
  if (!isDemanded && hasNeverExecuted(process.platform) && !files.existsSync(builtHereMark(path)))
    throw new Error('it has never been tested on this system; set CURVELANES_BACKEND=native to use it');
  return path;
}
