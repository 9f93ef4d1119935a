// Choosing what the grid shows.
import type { JSX } from "preact";
import { Select, Tabs } from "../ui/Choice";
import { usePage } from "../ui/hooks";
import { type Item, Items, Popover } from "../ui/Popover";

const IN_SIGHT = 4;

function useViews(): { options: (readonly [string, string])[]; value: string; onChange(view: string): void } {
  const page = usePage();
  return {
    options: page.rules.views.map(({ name, label }) => [name, label] as const),
    value: page.view.value.view ?? "visits",
    onChange(view) {
      page.playback.pause();
      page.look({ view });
    },
  };
}

export const ViewMenu = (): JSX.Element => <Select name="View" {...useViews()} />;

/** The first views are tabs. The last tab is a menu of the rest, and of the other things that can be shown. */
export function ViewTabs({ others }: { others: Item[] }): JSX.Element {
  const { options, value, onChange } = useViews();
  const rest = options.slice(IN_SIGHT);
  const chosen = rest.find(([name]) => name === value)?.[1];
  return (
    <Tabs name="View" options={options.slice(0, IN_SIGHT)} value={value} onChange={onChange}>
      <Popover
        label={chosen ?? "More"}
        name={chosen ? `More: ${chosen}` : "More"}
        buttonClass={chosen ? "opens chosen" : "opens"}
        popoverClass="menu"
      >
        <Items items={rest.map(([name, label]) => [label, () => onChange(name)])} />
        <span class="rubric">Also</span>
        <Items items={others} />
      </Popover>
    </Tabs>
  );
}
