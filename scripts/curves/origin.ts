/** Which paper's rule chose a curve. The table's ids say so: w256mont, ed256mont and m256mont share a prime. */

export type Origin =
  | { readonly paper: 'bos'; readonly bits: number; readonly shape: 'mont' | 'mers' }
  | { readonly paper: 'nath-sarkar' | 'faz-hernandez' | 'none' };

export function originOf(id: string): Origin {
  const [, bits, shape] = /^(?:w|ed|m)(\d+)(mont|mers)$/.exec(id) ?? [];
  if (shape === 'mont' || shape === 'mers') return { paper: 'bos', bits: Number(bits), shape };
  if (/^[me](4698|4058)$/.test(id)) return { paper: 'nath-sarkar' };
  return { paper: id === 'ted127' ? 'faz-hernandez' : 'none' };
}
