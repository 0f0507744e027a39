import { bosTables } from './bos.ts';
import { fazHernandezTables } from './faz-hernandez.ts';
import { nathSarkarTables } from './nath-sarkar.ts';
import { renesTable } from './renes.ts';
import type { Table } from './table.ts';

export const tables: readonly Table[] = [...bosTables, ...fazHernandezTables, ...nathSarkarTables, renesTable];
