// The files that the page gives and takes.
import { chartFile, type Sheet } from "../chart/svg";
import { sourceOf } from "../engine/source";
import { addressOf } from "../environment";
import type { Playground } from "../state/playground";
import { loadTeaching } from "../ui/Teaching";

export type Export = "scenario" | "report" | "curves" | "costs" | "episodes" | "pairs" | "trace";

export async function exportFile(page: Playground, what: Export, signal?: AbortSignal): Promise<Blob> {
  await page.edits.settled();
  const shown = page.edits.shown.peek();
  if (!shown) throw new Error("No scenario is open yet.");
  const needsRuns = what !== "scenario" && what !== "trace";
  if (needsRuns && !page.race.complete) {
    throw new Error("The runs have not ended yet. Export again once they have.");
  }
  if (what === "scenario" || what === "report") page.checkFinished(`A ${what} file`);
  // A file that holds the scenario has it as it is, and a table has the explorers' names as the page shows them.
  const runs = page.race.runs();
  const source = what === "scenario" || what === "report" ? sourceOf(shown.scenario) : runs.source;
  const pieces: Blob[] = [];
  const { bytes } = await page.engine.call(
    "export",
    { source, what, sizes: needsRuns ? runs.sizes : undefined },
    {
      bytes: needsRuns ? runs.bytes : undefined,
      signal,
      onEvent: (event) => pieces.push(new Blob([event.bytes])),
    },
  );
  return new Blob([...pieces, bytes], {
    type: what === "scenario" || what === "report" ? "application/json" : "text/csv",
  });
}

export function fileName(title: string | undefined, name: string): string {
  const stem =
    title
      ?.toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 40) || "mixwell";
  return `${stem}-${name}`;
}

export const save = (file: Blob, title: string | undefined, name: string): void =>
  download(file, fileName(title, name));

export function download(file: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function saveChart(svg: SVGSVGElement | null | undefined, title?: string): void {
  if (!svg) throw new Error("That card is folded or closed. Open it, and export again.");
  if (svg.closest(".stale, .lagging"))
    throw new Error("The chart is still that of earlier settings. Export again once it is no longer dimmed.");
  save(chartFile(svg, title), title, `${svg.dataset.chart}.svg`);
}

/** A PNG, at twice the size. */
export async function pngOf(sheet: Sheet): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await sheet.svg.text())}`;
  await image.decode();
  const canvas = new OffscreenCanvas(2 * sheet.width, 2 * sheet.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** One byte past the limit is read, so that the engine refuses the file by name. */
export async function bytesOf({ rules }: Playground, file: Blob): Promise<Bytes> {
  const limit = file instanceof File && /\.[ct]sv$/i.test(file.name) ? rules.maxStepsBytes : rules.maxBytes;
  return new Uint8Array(await file.slice(0, limit + 1).arrayBuffer());
}

/** A refusal shows on the page, and changes nothing. */
export async function openFile(page: Playground, file: Blob): Promise<void> {
  try {
    const isLesson =
      (file instanceof File && /\.md$/i.test(file.name)) || /^\s*\S*#lesson=/.test(await file.slice(0, 2000).text());
    if (isLesson) return await (await loadTeaching()).openLessonFile(file);
    const bytes = await bytesOf(page, file);
    await page.opener.withAnswers((tiles) => page.opener.open(bytes, { tiles }));
  } catch (error) {
    page.report(error);
  }
}

/** Downloads a notebook with the world on show, the Python module, and a Q-learning loop to edit. */
export async function saveNotebook(page: Playground): Promise<void> {
  try {
    await page.edits.settled();
    const { solo } = page.edits.shown.peek() ?? {};
    if (!solo) throw new Error("No scenario is open yet.");
    const params = {
      source: sourceOf(solo),
      site: /^https?:/.test(location.href) ? addressOf("") : "",
    };
    const { bytes } = await page.engine.call("notebook", params);
    save(new Blob([bytes], { type: "application/x-ipynb+json" }), solo.title, "notebook.ipynb");
  } catch (error) {
    page.report(error);
  }
}
