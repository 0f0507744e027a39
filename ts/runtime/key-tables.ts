/**
 * Decides which prepared keys have tables. The backend holds the tables and its kernel fills them, as
 * native/abi/frame.ts describes. This file only gives out their handles, and takes them back.
 */
import { smallTableBytes } from '../../native/abi/frame.ts';
import { TRAIT } from '../../native/abi/outline.ts';
import type { Slots } from './backend/instance.ts';
import type { FamilyModule } from './module.ts';
import { type Handle, type Layout, type Row, withKey } from './records.ts';

/** A key's handle, and what pays for it. It does not refer to the key, so the key can be collected. */
interface Table extends Handle {
  slots?: Slots;
  budget?: Budget;
  /** The number of the last request that named it. */
  lastUse: number;
}

interface Budget {
  room: number;
  /** The least recently used comes first. */
  readonly tables: Set<Table>;
}

/** Together, the budgets hold fewer tables than the ABI has slots. */
const MIB = 1024 * 1024;
const earned: Budget = { room: 32 * MIB, tables: /* @__PURE__ */ new Set() };
/** Those that `precompute` asks for need a limit too, since a key is collected only after the running code has ended. */
const askedFor: Budget = { room: 256 * MIB, tables: /* @__PURE__ */ new Set() };

/** What a table takes beside its entries, at most. */
const HEAD_BYTES = 512;

let [requests, serials] = [0, 0];
let collected: FinalizationRegistry<Table> | undefined;

function drop(table: Table): void {
  const { budget, slots, slot } = table;
  if (!budget?.tables.delete(table)) return;
  budget.room += table.bytes + HEAD_BYTES;
  table.bytes = 0;
  slots?.free.push(slot);
  slots?.release(slot);
}

/**
 * Evicts tables until there is room, but none that has been used since the request `lastUse`. So keys that take turns
 * do not evict one another, and no request loses a table that it has named.
 */
function makeRoom(budget: Budget, bytes: number, lastUse: number): boolean {
  for (const oldest of budget.tables) {
    if (budget.room >= bytes || oldest.lastUse >= lastUse) break;
    drop(oldest);
  }
  return budget.room >= bytes;
}

/** What the keys of one curve share. */
export interface Earning {
  readonly module: FamilyModule;
  /** The uses that pay for a small table, and for a wide one. */
  readonly prices: readonly [number, number];
  /** Gives the bytes of a wide table, or 0 if the kernel has none. */
  wideBytes(): number;
  /** Has the kernel fill the table of the row's key. */
  fill(row: Row): void;
}

/** The uses of one prepared public key. */
export class RepeatedKey {
  readonly #earning: Earning;
  readonly #fields: Row;
  #uses = 0;
  #lastUse = 0;
  #table: Table | undefined;

  constructor(earning: Earning, fields: Row) {
    this.#earning = earning;
    this.#fields = fields;
  }

  /** Gives the bytes of the table that the key has earned, if it does not have that yet, and otherwise 0. */
  get due(): number {
    const { prices, module, wideBytes } = this.#earning;
    if (this.#uses < prices[0]) return 0;
    const bytes = (this.#uses >= prices[1] && wideBytes()) || smallTableBytes(module.source.shape);
    return bytes > (this.#table?.bytes ?? 0) ? bytes : 0;
  }

  /** Takes a handle for a blank table in place of any that the key has, if there is room. */
  #grant(bytes: number, budget: Budget): void {
    if (!makeRoom(budget, bytes + HEAD_BYTES, this.#lastUse)) return;
    if (!this.#table) {
      this.#table = { slot: 0, serial: 0, bytes: 0, lastUse: 0 };
      // An edge runtime may lack this, and the budgets then take the tables back.
      collected ??= globalThis.FinalizationRegistry && new FinalizationRegistry(drop);
      collected?.register(this, this.#table);
    }
    drop(this.#table);
    const { slots } = this.#earning.module.instance;
    Object.assign(this.#table, { slot: slots.free.pop() ?? slots.count++, serial: ++serials, bytes, slots, budget });
    budget.room -= bytes + HEAD_BYTES;
    budget.tables.add(this.#table);
  }

  /** Builds the table that is due, or with `precompute` the small one, on the calling thread. */
  build(precompute?: boolean): void {
    const bytes = precompute ? smallTableBytes(this.#earning.module.source.shape) : this.due;
    if (bytes === 0) return;
    if (precompute) this.#lastUse = ++requests;
    this.#grant(bytes, precompute ? askedFor : earned);
    this.#earning.fill(withKey([...this.#fields], this));
  }

  /**
   * Counts a use, and gives the key's handle if it has a table that helps. A table that is due waits unless `mayBuild`.
   * With `needsWide`, a small one is neither built nor given.
   */
  use(worth: number, mayBuild: boolean, needsWide: boolean): Handle | undefined {
    const { module, prices, wideBytes } = this.#earning;
    const least = needsWide ? wideBytes() : 1;
    if (least === 0) return undefined;
    const had = this.#table;
    if (had?.budget && (had.bytes === 0 || had.slots !== module.instance.slots)) {
      // After an eviction, the next table must be paid for too. If the backend has started again, one is still owed.
      this.#uses = had.bytes && Math.max(this.#uses, prices[0]);
      drop(had);
      had.budget = undefined;
    }
    const due = mayBuild ? this.due : 0;
    if (due >= least) this.#grant(due, earned);
    this.#uses += worth;
    this.#lastUse = requests;
    const table = this.#table;
    if (!table || table.bytes < least || !table.budget?.tables.delete(table)) return undefined;
    table.budget.tables.add(table);
    table.lastUse = requests;
    return table;
  }
}

/** From this many items, a batch without tables has lanes or a combined check, and a use in it saves less. */
const LEAST_BATCH = 4;
const WORTH_IN_BATCH = 1 / 4;
/** From this many items, IFMA's eight lanes or a combined check of signatures beats small tables. */
const [LEAST_FOR_EIGHT_LANES, LEAST_FOR_A_SUM] = [6, 24];

/**
 * Gives the handles for one request, if any of its keys has a table that helps. It must be written before the next is
 * made. `threads` is how many would each build a table of their own.
 */
export function handlesFor(
  module: FamilyModule,
  { traits }: Layout,
  rows: readonly Row[],
  threads = 1,
  mayBuild = true,
): (Handle | undefined)[] | undefined {
  const count = rows.length;
  const worth = (count < LEAST_BATCH ? 1 : WORTH_IN_BATCH) / threads;
  let handles: (Handle | undefined)[] | undefined;
  requests++;
  for (let i = 0; i < count; i++) {
    const { key } = rows[i];
    if (!key) continue;
    // On a larger field, the combined check beats wide tables too.
    if (traits & TRAIT.sums && count >= LEAST_FOR_A_SUM && module.source.shape.size > 32) return undefined;
    const needsWide =
      traits & TRAIT.sums
        ? count >= LEAST_FOR_A_SUM
        : !globalThis.WITHOUT_ADDON && count >= LEAST_FOR_EIGHT_LANES && module.instance.backend.kernel === 'ifma';
    const handle = key.use(worth, mayBuild, needsWide);
    if (!handle) continue;
    handles ??= new Array(count);
    handles[i] = handle;
  }
  return handles;
}
