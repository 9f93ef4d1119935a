import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { fileName, save } from "../dialogs/files";
import { LONGEST_LINK, Reach, TooLong } from "../dialogs/ShareDialog";
import { addressOf } from "../environment";
import { isSingleFile } from "../loader";
import type { Embeddable } from "../pages/Header";
import { PANELS } from "../pages/parts";
import { digest } from "../state/course/digest";
import { Check, type Options, Tabs } from "../ui/Choice";
import { Copyable, Dialog } from "../ui/Dialog";
import { useWindowEvent } from "../ui/hooks";
import { SavePicture } from "./SavePicture";
import { ELEMENT, PLATFORMS } from "./snippets";

export function Picker(props: {
  name: string;
  options: Options<string>;
  picked: string[];
  onChange(picked: string[]): void;
}): JSX.Element | null {
  const { name, options, picked, onChange } = props;
  if (options.length === 0) return null;
  return (
    <fieldset class="row">
      <legend>{name}</legend>
      {options.map(([key, label]) => (
        <Check
          key={key}
          label={label}
          checked={picked.includes(key)}
          onChange={(on) =>
            onChange(options.map(([other]) => other).filter((other) => (other === key ? on : picked.includes(other))))
          }
        />
      ))}
    </fieldset>
  );
}

export function EmbedDialog({
  of,
  onSave,
  onClose,
}: {
  of: Embeddable;
  onSave?(): void;
  onClose(): void;
}): JSX.Element {
  const [show, setShow] = useState(of.initial.show);
  const [controls, setControls] = useState(of.initial.controls);
  const platforms = isSingleFile ? PLATFORMS : [...PLATFORMS, ELEMENT];
  const [name, setName] = useState("HTML");
  const platform = platforms.find((other) => other.name === name) ?? ELEMENT;
  const url = addressOf(`${of.fragment}&show=${show}&controls=${controls.length > 0 ? controls : "none"}`);
  const preview = useRef<HTMLIFrameElement>(null);
  const [measured, setMeasured] = useState<{ url: string; height: number }>();
  const fits = of.panels.length > 0;
  useWindowEvent("message", ({ source, data }) => {
    if (fits && source === preview.current?.contentWindow && data?.mixwell === "height")
      setMeasured({ url, height: data.height });
  });
  const height = measured?.height ?? of.height;
  const measuring = fits && measured?.url !== url;
  // A picture leaves out the tables. Its name is ASCII, which every LaTeX takes, and differs for every figure.
  const pictured = fits ? show.filter((key) => !PANELS[key]?.below) : [];
  const still = `${of.fragment}&show=${pictured}&controls=none`;
  const [stem, ending] = [of.title.replace(/\W/g, " "), `${digest(still)}.png`];
  const picture = pictured.length > 0 ? fileName(stem, ending) : undefined;
  return (
    <Dialog title="Embed in course notes" wide onClose={onClose}>
      {url.length > LONGEST_LINK ? (
        <TooLong onSave={onSave} />
      ) : (
        <div class="embedding">
          <div class="stack">
            <Picker
              name="Panels"
              options={of.panels}
              picked={show}
              onChange={(next) => setShow(next.length > 0 ? next : [...show])}
            />
            <Picker name="Controls" options={of.controls} picked={controls} onChange={setControls} />
            <div class="preview-box">
              <iframe
                key={url}
                ref={preview}
                class="preview"
                title="Preview of the embed"
                src={url}
                style={fits ? { height: `${height}px` } : undefined}
              />
            </div>
          </div>
          <div class="stack">
            <Tabs
              name="Platform"
              options={platforms.map((each) => [each.name, each.name] as const)}
              value={name}
              onChange={setName}
            />
            <p class="hint">{platform.how}</p>
            <Copyable name="Snippet" text={platform.snippet({ url, title: `Mixwell: ${of.title}`, height, picture })} />
            {platform.makesPdf &&
              (picture ? (
                <SavePicture
                  key={still}
                  url={addressOf(still)}
                  panels={pictured.length}
                  name={picture}
                  onMade={(file) => save(file, stem, ending)}
                />
              ) : (
                <p class="hint">This has no picture, so a PDF gets its title as a link.</p>
              ))}
            <p class="hint" role="status">
              {measuring ? "Measuring the preview for its height…" : `The figure is ${height} px high.`}
            </p>
            <Reach />
          </div>
        </div>
      )}
    </Dialog>
  );
}
