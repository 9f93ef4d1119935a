// A table's rows and a recording can be megabytes, so a Worker gets each once, and calls name it by a key.
import type { ExploreSpec, Scenario, Source } from "protocol";

type Recording = NonNullable<ExploreSpec["recording"]>;

const keys = new WeakMap<unknown[], string>();
const held = new Map<string, WeakRef<object>>();
let count = 0;

/** Equal parts share one object, so a key stays good for as long as any of them is in use. */
function shared<Part extends object>(key: string, part: Part): Part {
  const first = (held.get(key)?.deref() as Part | undefined) ?? part;
  held.set(key, new WeakRef(first));
  return first;
}

/** Records the key under which the engine already holds a scenario's rows, if it does. */
export function nameTable(scenario: Scenario, key = `table-${count++}`): string | undefined {
  const rows = scenario.world.transitions;
  if (!rows || keys.has(rows)) return rows && keys.get(rows);
  scenario.world.transitions = shared(key, rows);
  keys.set(scenario.world.transitions, key);
  return key;
}

function withRecordings(scenario: Scenario, swap: (recording: Recording, of: ExploreSpec) => Recording): Scenario {
  const swapped = (spec: ExploreSpec): ExploreSpec =>
    spec.recording ? { ...spec, recording: swap(spec.recording, spec) } : spec;
  const { explore, rivals } = scenario;
  return { ...scenario, explore: swapped(explore), ...(rivals && { rivals: rivals.map(swapped) }) };
}

export function sourceOf(scenario: Scenario): Source {
  const table = nameTable(scenario);
  const light = withRecordings(scenario, (recording, spec) => {
    spec.recording = shared(recording.id, recording);
    return { id: recording.id };
  });
  return { table, scenario: { ...light, world: { ...light.world, transitions: undefined } } };
}

/** The JSON of the rows or the recording that a key names. */
export const heldBytes = (key: string): Bytes => new TextEncoder().encode(JSON.stringify(held.get(key)?.deref()));

/** Puts back the rows and the recordings that the engine leaves out of a scenario that it has made from another. */
export function withPartsOf(base: Scenario, made: Scenario): Scenario {
  const whole = withRecordings(made, ({ id }) => held.get(id)?.deref() as Recording);
  return base.world.transitions ? { ...whole, world: { ...made.world, transitions: base.world.transitions } } : whole;
}

/** About how many characters a scenario's recordings take. */
export const recordedSize = ({ explore, rivals = [] }: Scenario): number =>
  [explore, ...rivals]
    .flatMap(({ recording }) => recording?.runs ?? [])
    .reduce((total, { steps, tables = "" }) => total + steps.length + tables.length, 0);
