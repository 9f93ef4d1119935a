// What stands beside the grid in a lecture: some controls, and one card. A figure has only those that its author chose.
import type { JSX } from "preact";
import { Check, Select } from "../ui/Choice";
import { usePage, useShown } from "../ui/hooks";
import { Enlarge, GRID } from "../ui/Panel";
import { Menu } from "../ui/Popover";
import { CONTROLS, PANELS, Strip, USUAL_PANELS } from "./parts";

function ControlsMenu({ chosen }: { chosen: string[] }): JSX.Element {
  const page = usePage();
  const offered = Object.entries(CONTROLS).filter(([, { label, Component }]) => label && Component);
  const choose = (key: string, on: boolean): void => {
    const controls = offered.map(([other]) => other).filter((other) => (other === key ? on : chosen.includes(other)));
    page.arrange({ lecture: { ...page.kit.peek().lecture, controls } });
  };
  return (
    <Menu label="Controls">
      {offered.map(([key, { label = key }]) => (
        <Check key={key} label={label} checked={chosen.includes(key)} onChange={(on) => choose(key, on)} />
      ))}
    </Menu>
  );
}

export function Lectern(): JSX.Element {
  const page = usePage();
  const { learns } = useShown().analysis;
  const { show, controls: given } = page.view.value;
  const { lecture = {} } = page.kit.value;
  const free = page.whole;
  const controls = free ? (lecture.controls ?? ["explore"]) : (given ?? []);
  const cards = (free ? Object.keys(PANELS) : (show ?? USUAL_PANELS)).filter((key) => PANELS[key]?.render);
  const choices = [...cards.map((key) => [key, PANELS[key]?.label ?? key] as const), ["none", "No card"] as const];
  const card = [lecture.card, learns ? "earned" : "stationary", cards[0]].find((key) =>
    choices.some(([choice]) => choice === key),
  );
  return (
    <div class="lectern">
      <div class="bar">
        {cards.length > 0 && (
          <Select
            name="Card"
            options={choices}
            value={card}
            onChange={(next) => page.arrange({ lecture: { ...lecture, card: next } })}
          />
        )}
        {free && <ControlsMenu chosen={controls} />}
        <Enlarge panel={GRID} />
      </div>
      <Strip controls={controls} />
      {card && PANELS[card]?.render?.([])}
    </div>
  );
}
