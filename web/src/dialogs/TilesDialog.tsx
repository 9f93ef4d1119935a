// Asks what a map's letters mean, where the importer would otherwise have to guess.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Question } from "protocol";
import type { Tiles } from "../state/acts/opener";
import { Select } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { plural } from "../ui/format";
import { Scroller } from "../ui/Panel";

export function TilesDialog({ question }: { question: Question & { answer(tiles?: Tiles): void } }): JSX.Element {
  const { letters, meanings, rows, answer } = question;
  const [tiles, setTiles] = useState(Object.fromEntries(letters.map(({ letter, likely = "" }) => [letter, likely])));
  return (
    <Dialog title="What do the letters mean?" onClose={() => answer()}>
      <Scroller name="The map" class="printed map">
        <pre>{rows.join("\n")}</pre>
      </Scroller>
      {letters.map(({ letter, count, isNumber }) => (
        <div key={letter} class="field">
          <span class="label">
            <code>{letter === " " ? "space" : letter}</code> <span class="hint">in {plural(count, "cell")}</span>
          </span>
          <Select
            name={`Meaning of ${letter}`}
            options={[
              ["", "choose…"],
              ...meanings.map((meaning) => [meaning, meaning] as const),
              ...(isNumber ? [[letter, `ends with reward ${letter}`] as const] : []),
            ]}
            value={tiles[letter]}
            onChange={(meaning) => setTiles({ ...tiles, [letter]: meaning })}
          />
        </div>
      ))}
      <div class="row">
        <button
          type="button"
          class="primary"
          disabled={Object.values(tiles).includes("")}
          onClick={() => answer(tiles)}
        >
          Open the map
        </button>
      </div>
    </Dialog>
  );
}
