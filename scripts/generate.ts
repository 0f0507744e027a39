/** One core's share of the generator's work: a target, its options as JSON, and the names of some families. */
import type { Target } from '../native/generator/engines.ts';
import { generateInto } from './lib/generated.ts';

const [target, options, ...names] = process.argv.slice(2);
generateInto(target as Target, JSON.parse(options), names);
