/** RFC 4180. Text is always quoted and numbers and booleans never, so that a reader can tell them apart. */

export type Cell = string | number | boolean | undefined;

function cellText(cell: Cell): string {
  if (typeof cell !== 'string') return cell === undefined ? '' : String(cell);
  // A spreadsheet runs what starts like a formula even inside quotes, unless an apostrophe comes first.
  const inert = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(cell) ? `'${cell}` : cell;
  return `"${inert.replaceAll('"', '""')}"`;
}

export const toCsv = (rows: readonly (readonly Cell[])[]): string =>
  rows.map((row) => `${row.map(cellText).join()}\r\n`).join('');
