import type { JSX } from "preact";
import { Select } from "../ui/Choice";
import { Field } from "../ui/Field";
import { count } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";

const SPEEDS = [
  ["slow", "Slow"],
  ["medium", "Medium"],
  ["fast", "Fast"],
] as const;

export function Timeline(): JSX.Element {
  const page = usePage();
  const { playback } = page;
  const { position, stops, end, timed } = playback;
  const { runs } = useShown().scenario;
  const playing = playback.playing.value;
  const unit = page.view.value.view === "sweeps" ? "sweep" : "step";
  const finished = timed ? position >= end : page.view.value.step === undefined;
  return (
    <fieldset class="timeline" aria-label="Timeline" disabled={!timed && runs === 0}>
      <button type="button" class="primary play" onClick={() => (playing ? playback.pause() : playback.play())}>
        {playing ? "Pause" : finished ? "Replay" : "Play"}
      </button>
      <button type="button" onClick={() => playback.step()}>
        {unit === "sweep" ? "Sweep" : "Step"}
      </button>
      <Select
        name="Speed"
        options={SPEEDS}
        value={page.kit.value.speed}
        onChange={(speed) => page.arrange({ speed })}
      />
      <input
        type="range"
        aria-label="Timeline slider"
        aria-valuetext={`${unit} ${count(position)}`}
        min={0}
        max={stops.length - 1}
        value={stops.findLastIndex((stop) => stop <= position)}
        onInput={(event) => playback.seek(stops[event.currentTarget.valueAsNumber] ?? 0)}
      />
      <Field
        name={`Go to ${unit}`}
        label={unit}
        whole
        value={position}
        least={0}
        most={playback.limit}
        onFocus={() => playback.pause()}
        onChange={(to) => playback.seek(to)}
      />
    </fieldset>
  );
}
