import type { JSX } from "preact";
import { Select } from "../ui/Choice";
import { Field } from "../ui/Field";
import { count } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";
import { Icon } from "../ui/Panel";
import { Popover } from "../ui/Popover";
import { Slider } from "../ui/Slider";
import { Driving, useFocusOnSwap } from "./Driving";

const SPEEDS = [
  ["slow", "Slow speed"],
  ["medium", "Medium speed"],
  ["fast", "Fast speed"],
] as const;

function Options({ idle }: { idle: boolean }): JSX.Element {
  const page = usePage();
  const { playback } = page;
  return (
    <Popover label={<Icon of="more" />} name="Options of the timeline" buttonClass="icon" popoverClass="menu options">
      <Select
        name="Speed"
        options={SPEEDS}
        value={page.kit.value.speed}
        onChange={(speed) => page.arrange({ speed })}
      />
      {!playback.timed && (
        <button type="button" disabled={idle} onClick={() => playback.nextReward()}>
          Next reward
        </button>
      )}
    </Popover>
  );
}

function Search(): JSX.Element {
  const { playback } = usePage();
  return (
    <p class="hint search" role="status">
      {playback.remark.value}
      {playback.searching.value && (
        <>
          Looking for the next reward…{" "}
          <button type="button" class="small" onClick={() => playback.pause()}>
            Stop looking
          </button>
        </>
      )}
    </p>
  );
}

function Steps(): JSX.Element {
  const page = usePage();
  const { playback } = page;
  const { position, stops, end, timed, finished, unit } = playback;
  const idle = useShown().scenario.runs === 0 && !timed;
  const playing = playback.playing.value;
  return (
    <>
      <div class="steps">
        <fieldset class="timeline" aria-label="Timeline" disabled={idle}>
          <button type="button" class="primary play" onClick={() => (playing ? playback.hold() : playback.play())}>
            {playing ? "Pause" : finished ? "Replay" : "Play"}
          </button>
          <button type="button" onClick={() => playback.step()}>
            {unit.replace(/^./, (first) => first.toUpperCase())}
          </button>
          <Slider
            name="Timeline"
            text={`${unit} ${count(position)}`}
            place={stops.findLastIndex((stop) => stop <= position)}
            last={stops.length - 1}
            onMove={(place) => playback.seek(stops[place] ?? end)}
          />
          <Field
            name={`Go to ${unit}`}
            label={unit}
            whole
            value={position}
            least={0}
            most={playback.limit}
            onFocus={() => playback.hold()}
            onChange={(to) => playback.seek(to)}
          />
        </fieldset>
        {page.whole && (
          <button type="button" class="take-over" onClick={() => page.drive.start()}>
            Drive the agent
          </button>
        )}
        <Options idle={idle} />
      </div>
      <Search />
    </>
  );
}

/** The steps of the first run, or, while a person drives, the controls for that. */
export function Timeline(): JSX.Element {
  const { active } = usePage().drive;
  const box = useFocusOnSwap(active);
  return (
    <div ref={box} class="transport">
      {active ? <Driving /> : <Steps />}
    </div>
  );
}
