/** npm run bench:chart */
import { writeFileSync } from 'node:fs';
import { CHART, chart } from './svg.ts';

writeFileSync(CHART, chart());
