// A lesson's Markdown with the files beside it, and what the engine reads there.
import type { Drafted, LessonSource, Mistake } from "protocol";
import type { Engine } from "../engine/engine";
import { catalog, runScript } from "../loader";
import { type Dropped, packed, within } from "./dropped";

export interface Source {
  /** The name of its file, if it came from one. */
  file?: string;
  text: string;
  beside: Dropped[];
}

export const isMarkdown = ({ path }: Dropped): boolean => /\.(md|markdown|qmd)$/i.test(path);

/** An image or a scenario, which are all that a lesson can name. */
export const canBeNamed = ({ path }: Dropped): boolean => /\.(png|jpe?g|gif|webp|svg|json)$/i.test(path);

/** The lesson among some files, if there is one. */
export async function sourceAmong(all: Dropped[]): Promise<Source | undefined> {
  const lessons = all.filter((each) => isMarkdown(each) && !/(^|\/)(\.|readme\.)/i.test(each.path));
  const [lesson] = lessons;
  if (!lesson) return undefined;
  if (lessons.length > 1) throw new Error("there are several lessons here; choose one, together with its images");
  if (lesson.file.size > catalog.rules.maxBytes) throw new Error(`${lesson.path} is too large to be a lesson`);
  const folder = lesson.path.replace(/[^/]*$/, "");
  const bytes = new Uint8Array(await lesson.file.arrayBuffer());
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
    // A browser adds (1) to the name of a second download.
    const file = lesson.path.slice(folder.length).replace(/( ?\(\d+\))?\.\w+$/, ".md");
    return { file, text, beside: within(folder, all).filter(canBeNamed) };
  } catch {
    throw new Error(`${lesson.path} is not UTF-8 text; save it again as UTF-8`);
  }
}

/** A lesson that came from no file is named for its title. */
export function fileOf({ file, text }: Omit<Source, "beside">): string {
  const title = text.match(/^(?:# |title:)(.*)/m)?.[1]?.toLowerCase();
  return (
    file ??
    `${
      title
        ?.match(/[\p{L}\p{N}]+/gu)
        ?.join("-")
        .slice(0, 60) || "lesson"
    }.md`
  );
}

/** A source as a call takes it. Only the files that the text may name go with it. */
export async function paramsOf(source: Source): Promise<[LessonSource, { bytes: Bytes }]> {
  const isNamed = ({ path }: Dropped): boolean =>
    [path, encodeURI(path)].some((spelt) => source.text.includes(spelt.replace(/.*\//, "")));
  const { files, bytes } = await packed(source.beside.filter(isNamed));
  return [{ file: fileOf(source), text: source.text, files }, { bytes }];
}

export interface Read extends Drafted {
  source: Source;
  /** All that must be mended before it is published, in order. */
  problems: Mistake[];
}

async function badFormulas({ formulas = [] }: Drafted): Promise<Mistake[]> {
  if (formulas.length > 0) await runScript("math.js");
  const { mixwellComplaint } = window as unknown as { mixwellComplaint(tex: string, display: boolean): string };
  return formulas.flatMap(({ line, tex, display, problem }) => {
    const complaint = problem ? "" : mixwellComplaint(tex, display).replace(/ at (position \d+|end of input): .*/s, "");
    const message = problem ?? (complaint && `the formula “${tex.trim()}” will not render: ${complaint.trim()}`);
    return message ? [{ line, message }] : [];
  });
}

export async function read(engine: Engine, source: Source, signal?: AbortSignal): Promise<Read> {
  const [params, options] = await paramsOf(source);
  const { value } = await engine.call("draft", params, { ...options, signal });
  const problems = [...(value.mistakes ?? []), ...(value.doubts ?? []), ...(await badFormulas(value))];
  return { ...value, source, problems: problems.toSorted((a, b) => a.line - b.line) };
}
