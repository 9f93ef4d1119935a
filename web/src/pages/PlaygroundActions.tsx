// What the header offers in the playground: undo, the examples, files and sharing.

import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import type { Sheet } from "../chart/svg";
import { type Export, exportFile, openFile, pngOf, save, saveChart, saveNotebook } from "../dialogs/files";
import { gridSheet } from "../grid/sheet";
import { catalog } from "../loader";
import { useFilePicker } from "../ui/FilePicker";
import { usePage, useWindowEvent } from "../ui/hooks";
import { type Item, Items, Menu } from "../ui/Popover";
import { Teaching } from "../ui/Teaching";
import type { Embeddable } from "./Header";
import { Sharing } from "./Header";
import { CONTROLS, PANELS } from "./parts";
import { go } from "./route";
import { isWriting, UndoButtons, undoByKey } from "./Undo";

export function PlaygroundActions(): JSX.Element {
  const page = usePage();
  const { edits } = page;
  const [pickFile, picker] = useFilePicker((file) => openFile(page, file));
  // With something to embed, it is the dialog that copies a figure, and otherwise the one that takes a solution.
  const [dialog, setDialog] = useState<{ of?: Embeddable }>();
  const close = (): void => setDialog(undefined);
  const title = edits.shown.value?.scenario.title;
  const saving = (make: (signal: AbortSignal) => Promise<Blob>, name: string) => (): void =>
    void page.cancellable(make).then((file) => save(file, title, name), page.report);
  const data = (what: Export, extension: string): (() => void) =>
    saving((signal) => exportFile(page, what, signal), `${what}.${extension}`);
  const chart = (card: string) => (): void => {
    try {
      saveChart(document.querySelector<SVGSVGElement>(`.${card} [data-chart]`), title);
    } catch (error) {
      page.report(error);
    }
  };
  const describe = async (purpose: "share" | "embed"): Promise<Embeddable> => {
    await edits.settled();
    const card = page.view.peek().vary ? "sweep" : edits.scenario.peek()?.rivals ? "earned" : "regret";
    return {
      title: title ?? "a live figure",
      fragment: await page.fragment(page.view.peek(), purpose === "embed"),
      panels: Object.entries(PANELS).map(([key, { label }]) => [key, label] as const),
      controls: Object.entries(CONTROLS).flatMap(([key, { label }]) => (label ? [[key, label] as const] : [])),
      initial: { show: ["grid", card], controls: ["explore"] },
      height: 480,
    };
  };

  const teach = (what: string, open: () => typeof dialog | Promise<typeof dialog>) => (): void =>
    void edits
      .settled()
      .then(() => page.checkFinished(what))
      .then(open)
      .then(setDialog, page.report);

  const grid = (): Sheet => gridSheet(page, document.querySelector(".panel.grid"));
  const exports: Item[] = [
    ["Scenario (JSON)", data("scenario", "json")],
    ["Report (JSON)", data("report", "json")],
    ["Curves (CSV)", data("curves", "csv")],
    ["Online performance (CSV)", data("costs", "csv")],
    ["Episodes (CSV)", data("episodes", "csv")],
    ["Table of pairs (CSV)", data("pairs", "csv")],
    ["Trace of the first run (CSV)", data("trace", "csv")],
    ["Grid (PNG)", saving(async () => pngOf(grid()), "grid.png")],
    ["Grid (SVG)", saving(async () => grid().svg, "grid.svg")],
    ["Stationary chart (SVG)", chart("stationary")],
    ["Sub-MDP chart (SVG)", chart("submdp")],
    ["Regret chart (SVG)", chart("regret")],
    ["Online performance chart (SVG)", chart("earned")],
    ["Sweep chart (SVG)", chart("sweep")],
  ];
  const fileMenu = (embed: () => void): JSX.Element => (
    <Menu
      label="File"
      items={[
        ["Open…", pickFile],
        ["Use in Python", () => saveNotebook(page)],
        ["Embed…", embed],
      ]}
    >
      <span class="rubric">For instructors</span>
      <Items
        items={[
          ["Copy as a lesson's figure…", teach("A lesson's figure", async () => ({ of: await describe("embed") }))],
          ["Use as the solution…", teach("A solution", () => ({}))],
          ["Write a lesson", () => go("#teach=write")],
          ["Mark a class", () => go("#teach=mark")],
        ]}
      />
      <span class="rubric">Export</span>
      <Items items={exports} />
    </Menu>
  );

  useWindowEvent("keydown", (event) => undoByKey(page, event));
  useWindowEvent("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  useWindowEvent("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void openFile(page, file);
  });
  useWindowEvent("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text/plain");
    const pasted = text ? new Blob([text]) : clipboardData?.files[0];
    if (pasted && !isWriting(target) && !(target instanceof HTMLInputElement && target.type === "text"))
      void openFile(page, pasted);
  });

  return (
    <>
      <UndoButtons page={page} />
      <Menu label="Examples">
        {[...new Set(catalog.examples.map(({ group }) => group))].map((group) => (
          <Fragment key={group}>
            <span class="rubric">{group}</span>
            <Items
              items={catalog.examples
                .filter((example) => example.group === group)
                .map(({ title, name }) => [
                  title,
                  () => page.opener.open(`#example=${name}`, { example: true }).catch(page.report),
                ])}
            />
          </Fragment>
        ))}
      </Menu>
      {picker}
      {dialog && (
        <Teaching>
          {({ FigureDialog, SolutionDialog }) =>
            dialog.of ? <FigureDialog of={dialog.of} onClose={close} /> : <SolutionDialog onClose={close} />
          }
        </Teaching>
      )}
      <Sharing describe={describe} onSave={data("scenario", "json")} onError={page.report} menu={fileMenu} />
    </>
  );
}
