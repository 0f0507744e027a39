import { expectRan, expectServed } from '../native/answers.ts';
import type { Backend } from '../native/backends.ts';
import { expectSome } from '../native/case-lists.ts';
import { type Case, labelOf, secretVariantsOf } from '../native/cases.ts';
import type { Answer } from '../native/driver.ts';
import type { Request } from '../native/request.ts';

export type Tracer = (backend: Backend, requests: Request[]) => Promise<(Answer & { trace: string })[]>;

/** Names each case, and the secrets, whose trace is not that of the usual secrets. */
export async function differingTraces(trace: Tracer, backend: Backend, shapes: readonly Case[]): Promise<string[]> {
  expectSome(shapes);
  const cases = shapes.map((shape) => ({ shape, variants: secretVariantsOf(shape) }));
  // The first call of each case may build tables, so its trace is not compared.
  const requests = cases.flatMap(({ variants }) => [variants['the usual secrets'], ...Object.values(variants)]);
  const answers = await trace(backend, requests);
  return cases.flatMap(({ shape, variants }) => {
    const names = Object.keys(variants);
    const [, ...compared] = answers.splice(0, 1 + names.length);
    expectServed(shape, backend, compared[0]);
    for (const answer of compared) expectRan(shape, backend, answer);
    return names.flatMap((secrets, i) =>
      compared[i].trace === compared[0].trace ? [] : `${labelOf(shape)}: ${secrets}`,
    );
  });
}
