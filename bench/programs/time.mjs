// For each line "job milliseconds" that it reads, prints the microseconds that a call of that job takes, and an answer.
import { createInterface } from 'node:readline';

const { default: jobs } = await import(`./${process.argv[2]}`);
for await (const line of createInterface({ input: process.stdin })) {
  const [name, milliseconds] = line.split(' ');
  const start = performance.now();
  let calls = 0;
  while (performance.now() - start < milliseconds) await jobs[name](calls++);
  console.log(JSON.stringify([(1e3 * (performance.now() - start)) / calls, await jobs[name](1)]));
}
