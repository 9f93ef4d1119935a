// Which explorer a control edits. In the playground it is the selected one. In a figure it is the scenario's first, or
// the rival whose form the control is in.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { ExploreSpec, Scenario } from "protocol";
import type { Entrant } from "../state/acts/analysing";
import { type Explorer, explorersOf, specsOf, withSpecs } from "../state/work/explorers";
import { usePage, useWantedWork } from "../ui/hooks";

/** The explorer's colour, and what tells its fields from another form's, as " of rival 2" does. */
export const SubjectContext = createContext<{ colour?: number; suffix?: string }>({});

export interface Subject extends Explorer {
  /** Its results, which may be behind the controls. */
  shown: Entrant;
  suffix: string;
  /** Gives the scenario in which its spec has been changed. */
  edit(scenario: Scenario, change: (spec: ExploreSpec) => ExploreSpec): Scenario;
  /** Whether the person may change one of its fields, such as "source". */
  allows(field: string): boolean;
}

export function useSubject(): Subject {
  const page = usePage();
  const { colour, suffix = "" } = useContext(SubjectContext);
  const explorers = explorersOf(useWantedWork());
  const place = Math.max(
    0,
    explorers.findIndex((explorer) => explorer.colour === colour),
  );
  const explorer = explorers[place] as Explorer;
  const entrants = page.edits.entrants.value;
  return {
    ...explorer,
    shown: entrants.find((entrant) => entrant.colour === explorer.colour) ?? (entrants[0] as Entrant),
    suffix,
    edit: (scenario, change) =>
      withSpecs(
        scenario,
        specsOf(scenario).map((spec, i) => (i === place ? change(spec) : spec)),
      ),
    allows: (field) => page.allows(place === 0 ? `explore.${field}` : "rivals"),
  };
}
