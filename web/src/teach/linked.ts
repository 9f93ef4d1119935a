// Lessons that come from links. The browser keeps each link, so that an address or a hand-in need only name its ID.
import type { Lesson } from "protocol";
import { lessonStore, linkedLessons, withEngine } from "../browser";
import { catalog, preferEngine } from "../loader";
import { keyOfPublished, openedLessons } from "../pages/LoadingLessons";
import { fragmentOf, go, type Route, routeOf } from "../pages/route";
import type { LinkedLesson } from "../state/course/tracks";
import { cleaned } from "./clean";
import { openDraft } from "./draft";
import { shelve, shelved } from "./shelf";

/** The fragment that holds each lesson that is open, by its ID. */
const links = new Map<string, string>();

export const linkOf = (id: string): string => links.get(id) ?? "#";

async function openLink(fragment: string, file?: string): Promise<Lesson> {
  preferEngine("full.wasm");
  const packed = keyOfPublished({ ...routeOf(fragment), from: "" });
  const read = cleaned((await withEngine((engine) => engine.call("published", `#published=${packed}`))).value);
  const [{ name, title }, from] = [read, read.from as string];
  const lesson = openedLessons.peek().get(from) ?? read;
  links.set(from, `${fragmentOf({ name })}&published=${packed}`);
  await shelve(`linked/${from}`, links.get(from));
  const listed = lessonStore.read<LinkedLesson[]>("linked") ?? [];
  if (!listed.some((other) => other.from === from)) list([{ name, title, from, file }, ...listed]);
  else linkedLessons.value = listed;
  openedLessons.value = new Map(openedLessons.peek()).set(from, lesson).set(packed, lesson);
  return lesson;
}

function list(lessons: LinkedLesson[]): void {
  linkedLessons.value = lessons;
  lessonStore.write("linked", () => lessons);
}

/** Takes a lesson off the contents. Its work stays, for when its link is opened again. */
export const unlist = (id: string): void => list(linkedLessons.peek().filter(({ from }) => from !== id));

/** Opens the lesson that an address holds, or names by its ID. */
export async function openLinked({ from, fragment }: Route): Promise<Lesson> {
  const link = from ? await shelved<string>(`linked/${from}`) : fragment;
  if (!link) {
    throw new Error(
      "it is no part of this site, and this browser has not seen it. Open its own link or file first, and then this address",
    );
  }
  return openLink(link);
}

/** Takes a published lesson, a hand-in, or a lesson's Markdown, and goes to its page. */
export async function openLessonFile(file: Blob): Promise<void> {
  if (file instanceof File && /\.md$/i.test(file.name)) {
    await openDraft([{ path: file.name, file }]);
    return go("#teach=write");
  }
  const text = await file.slice(0, catalog.rules.maxBytes + 1).text();
  const fragment = text.match(/#lesson=.*/s)?.[0].replace(/\s/g, "");
  if (!fragment) throw new Error("it holds no link to a lesson");
  const name = file instanceof File ? file.name : undefined;
  go(routeOf(fragment).from === "" ? fragmentOf(await openLink(fragment, name)) : fragment);
}
