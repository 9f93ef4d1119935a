// Joins the state, which knows nothing of the browser, to the Workers, the storage and the keyboard.
import { signal } from "@preact/signals";
import type { Experiment, Lesson } from "protocol";
import { Engine } from "./engine/engine";
import { dark, framed } from "./environment";
import { catalog, loadCourse } from "./loader";
import { finishTyping } from "./state/acts/typing";
import { moveFormerNotes } from "./state/course/formerNotes";
import { Notebook } from "./state/course/notebook";
import type { Task } from "./state/course/task";
import type { LinkedLesson } from "./state/course/tracks";
import { Lab, type LabWork } from "./state/lab";
import { Playground } from "./state/playground";
import { Store } from "./state/storage/store";

export const newPlayground = (workers: number, task?: Task): Playground =>
  new Playground(
    new Engine(Math.min(workers, navigator.hardwareConcurrency || 1)),
    task?.rulesFor(catalog.rules) ?? catalog.rules,
    dark,
    task,
  );

export const newLab = (experiment: Experiment, start: string, saved?: LabWork): Lab =>
  new Lab(new Engine(1), experiment, start, saved);

/** Lends an engine that is stopped afterwards. */
export async function withEngine<T>(use: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = new Engine(1);
  try {
    return await use(engine);
  } finally {
    engine.stop();
  }
}

/** Several sites may share a host. */
const prefix = `mixwell:${location.pathname.replace(/index\.html$/, "")}:`;

/** Frames share their tab's storage with each other, so they keep nothing there. */
export const tabStore = new Store(() => (framed ? undefined : sessionStorage) as Storage, prefix);
export const lessonStore = new Store(() => localStorage, prefix);
export const notebook = new Notebook(lessonStore, catalog.version);
addEventListener("storage", ({ key }) => notebook.hear(key === null ? undefined : (lessonStore.keyOf(key) ?? "")));
// A page that comes back from the browser's history was told of nothing while it was away.
addEventListener("pageshow", ({ persisted }) => persisted && notebook.hear());

/** The latest comes first. */
export const linkedLessons = signal(lessonStore.read<LinkedLesson[]>("linked") ?? []);

/** The lessons, once `loadLessons` has them. */
export const lessons = signal<Lesson[]>();

/** The work that an earlier release saved is moved first, so that no lesson or mark is ever shown without it. */
export async function loadLessons(): Promise<void> {
  const course = await loadCourse();
  if (lessons.peek()) return;
  moveFormerNotes(notebook, course.lessons, catalog.rules);
  lessons.value = course.lessons;
}

function leave(): void {
  finishTyping();
  tabStore.flush();
  lessonStore.flush();
}

addEventListener("pagehide", leave);
addEventListener("popstate", leave);
// A phone may discard a hidden tab without a word, so it is saved first. What is being typed stays in its box.
document.addEventListener("visibilitychange", () => {
  tabStore.flush();
  lessonStore.flush();
});
// A press on the grid acts before the box loses the focus, and on a phone the box may never lose it.
addEventListener("pointerdown", ({ target }) => target !== document.activeElement && finishTyping(), true);
