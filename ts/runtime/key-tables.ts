/**
 * Decides which prepared keys have tables. The backend holds the tables and its kernel fills them, as
 * native/abi/frame.ts describes. This file only gives out their handles, and takes them back.
 */
import { smallTableBytes } from '../../native/abi/frame.ts';
import { TRAIT } from '../../native/abi/outline.ts';
import type { Executor, Module, Slots } from './backend/instance.ts';
import { type Handle, type Layout, type Row, type RowKey, withKey } from './records.ts';

/** A budget and its tables form a ring, in the order of their last use. The oldest table follows the budget. */
interface Link {
  previous: Link;
  following: Link;
}

/** A key's handle, and what pays for it. It does not refer to the key, so the key can be collected. */
interface Table extends Handle, Link {
  readonly slots: Slots;
  readonly budget: Budget;
  /** The number of the last request that named it. */
  lastUse: number;
}

class Budget implements Link {
  previous: Link = this;
  following: Link = this;

  constructor(public room: number) {}
}

/** Together, the budgets hold fewer tables than the ABI has slots. */
const MIB = 1024 * 1024;
const earned = /* @__PURE__ */ new Budget(32 * MIB);
/** Those that `precompute` asks for need a limit too, since a key is collected only after the running code has ended. */
const askedFor = /* @__PURE__ */ new Budget(256 * MIB);

/** What a table takes beside its entries, at most. */
const HEAD_BYTES = 512;

let [requests, serials] = [0, 0];
let collected: FinalizationRegistry<Table> | undefined;
/** The modules that have had tables. */
const modules = /* @__PURE__ */ new Set<Module>();

function unlink({ previous, following }: Table): void {
  previous.following = following;
  following.previous = previous;
}

function linkAsNewest(table: Table): void {
  const { budget } = table;
  table.previous = budget.previous;
  table.following = budget;
  budget.previous = budget.previous.following = table;
}

function drop(table: Table): void {
  const { budget, slots, slot, bytes } = table;
  if (bytes === 0) return;
  unlink(table);
  // A key that keeps this must not keep other tables.
  table.previous = table.following = table;
  table.bytes = 0;
  budget.room += bytes + HEAD_BYTES;
  slots.free.push(slot);
  slots.release(slot, budget === earned ? bytes + HEAD_BYTES : 0);
}

/** What a table in `module` can have. The idle memory of another module is of no use to it, and is still spent. */
function roomFor(module: Module, budget: Budget): number {
  let { room } = budget;
  for (const other of modules) if (other !== module && budget === earned) room -= other.instance.slots.idleBytes;
  return room;
}

/** What the keys of one curve share. */
export interface Earning {
  readonly module: Module;
  /** The uses that pay for a small table, and for a wide one. */
  readonly prices: readonly [number, number];
  /** Gives the bytes of a wide table, or 0 if the kernel has none. */
  wideBytes(): number;
  /** Has the kernel fill the table of the row's key. */
  fill(row: Row): void;
}

/** The uses of one prepared public key. */
export class RepeatedKey implements RowKey {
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

  /**
   * Takes a handle for a blank table in place of any that the key has, if there is room. It evicts no table that has been
   * used since this key was. So keys that take turns do not evict one another, and no request loses a table that it has named.
   */
  #grant(bytes: number, budget: Budget): void {
    const { module } = this.#earning;
    const cost = bytes + HEAD_BYTES;
    while (roomFor(module, budget) < cost) {
      const oldest = budget.following as Table;
      if (budget.following === budget || oldest.lastUse >= this.#lastUse) return;
      drop(oldest);
    }
    if (this.#table) drop(this.#table);
    const { slots } = module.instance;
    const slot = slots.free.pop() ?? slots.count++;
    slots.idleBytes = Math.max(0, slots.idleBytes - cost);
    budget.room -= cost;
    modules.add(module);
    this.#table = { slot, serial: ++serials, bytes, slots, budget, lastUse: 0, previous: budget, following: budget };
    linkAsNewest(this.#table);
    // An edge runtime may lack this, and the budgets then take the tables back.
    collected ??= globalThis.FinalizationRegistry && new FinalizationRegistry(drop);
    collected?.unregister(this);
    collected?.register(this, this.#table, this);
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
    if (had && (had.bytes === 0 || had.slots !== module.instance.slots)) {
      // After an eviction, the next table must be paid for too. If the backend has started again, one is still owed.
      this.#uses = had.bytes && Math.max(this.#uses, prices[0]);
      drop(had);
      this.#table = undefined;
    }
    const due = mayBuild ? this.due : 0;
    if (due >= least) this.#grant(due, earned);
    this.#uses += worth;
    this.#lastUse = requests;
    const table = this.#table;
    if (!table || table.bytes < least) return undefined;
    unlink(table);
    linkAsNewest(table);
    table.lastUse = requests;
    return table;
  }
}

/** From this many items, a batch without tables has lanes or a combined check, and a use in it saves less. */
const LEAST_BATCH = 4;
const WORTH_IN_BATCH = 1 / 4;
/** From this many items, IFMA's eight lanes or a combined check of signatures beats small tables. */
const LEAST_FOR_EIGHT_LANES = 6;
const LEAST_FOR_A_SUM = 24;

const fillsEightLanes = (module: Module, traits: number, count: number): boolean =>
  !(traits & TRAIT.sums) && count >= LEAST_FOR_EIGHT_LANES && module.instance.backend.kernel === 'ifma';

/**
 * Gives the handles for one request, if any of its keys has a table that helps. It must be written before the next is
 * made. A synchronous call has no `executor`. An inline one builds no table here, since it gives that a step of its own.
 */
export function handlesFor(module: Module, { traits }: Layout, rows: readonly Row[], executor?: Executor) {
  const mayBuild = !executor?.isInline;
  const threads = (mayBuild && executor?.copies) || 1;
  const count = rows.length;
  const worth = (count < LEAST_BATCH ? 1 : WORTH_IN_BATCH) / threads;
  const isSum = (traits & TRAIT.sums) !== 0 && count >= LEAST_FOR_A_SUM;
  let handles: (Handle | undefined)[] | undefined;
  requests++;
  for (let i = 0; i < count; i++) {
    const { key } = rows[i];
    if (!key) continue;
    // On a larger field, the combined check beats wide tables too.
    if (isSum && module.source.shape.size > 32) return undefined;
    const needsWide = isSum || (!globalThis.WITHOUT_ADDON && fillsEightLanes(module, traits, count));
    const handle = key.use(worth, mayBuild, needsWide);
    if (!handle) continue;
    handles ??= new Array(count);
    handles[i] = handle;
  }
  return handles;
}
