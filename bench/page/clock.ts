/** The step of `performance.now`, in milliseconds. Browsers coarsen it, less so on a cross-origin isolated page. */
export function clockStep(): number {
  const steps = Array.from({ length: 3 }, () => {
    const start = performance.now();
    let now = start;
    while (now === start) now = performance.now();
    return now - start;
  });
  return Math.min(...steps);
}
