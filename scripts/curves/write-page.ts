/** npm run curves:page: writes docs/curves.md from the curve table. */
import { writeFileSync } from 'node:fs';
import { PAGE_PATH, page } from './page.ts';

writeFileSync(PAGE_PATH, page());
