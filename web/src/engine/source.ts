// A table's rows can be megabytes, so a Worker gets them once, and calls name them by a key.
import type { Scenario, Source } from "protocol";

const keys = new WeakMap<unknown[], string>();
const tables = new Map<string, WeakRef<unknown[]>>();
let count = 0;

/** Records the key under which the engine already holds a scenario's rows, if it does. */
export function nameTable(scenario: Scenario, key = `table-${count++}`): string | undefined {
  const rows = scenario.world.transitions;
  if (!rows) return undefined;
  if (!keys.has(rows)) {
    // Equal tables share one array, so the key stays good for as long as any of them is in use.
    const shared = tables.get(key)?.deref() ?? rows;
    scenario.world.transitions = shared;
    keys.set(shared, key);
    tables.set(key, new WeakRef(shared));
    return key;
  }
  return keys.get(rows);
}

export function sourceOf(scenario: Scenario): Source {
  const table = nameTable(scenario);
  return table
    ? { table, scenario: { ...scenario, world: { ...scenario.world, transitions: undefined } } }
    : { scenario };
}

export function tableBytes(key: string): Bytes {
  return new TextEncoder().encode(JSON.stringify(tables.get(key)?.deref()));
}

/** The engine leaves a table's rows out of the scenarios that it makes. */
export const withRowsOf = (base: Scenario, made: Scenario): Scenario =>
  base.world.transitions ? { ...made, world: { ...made.world, transitions: base.world.transitions } } : made;
