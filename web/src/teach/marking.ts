// Marking a class in the browser. It outlasts a visit to another part of the page.
import { signal } from "@preact/signals";
import type { Block, Class, HomeworkMark, Lesson, Problem, Tally } from "protocol";
import type { Engine } from "../engine/engine";
import { Cancelled, problemOf } from "../engine/errors";
import { pointsOf } from "../state/course/notebook";
import { checkSize, type Dropped, packed, within } from "./dropped";
import { teachingEngine } from "./engine";
import { type Read, read, type Source } from "./source";
import { SharedWork } from "./work";

export interface Inputs {
  lesson?: Source;
  students?: Dropped[];
  /** The heading or the number of the column of links, if several have them. */
  column?: string;
}

export interface Marked {
  lesson: Read;
  tally: Tally;
}

export const marking = new SharedWork();
export const inputs = signal<Inputs>({});
export const marked = signal<Marked>();
export const refusal = signal<Problem>();

async function filesOf(students: Dropped[]): Promise<Partial<Awaited<ReturnType<typeof packed>>>> {
  const [{ path, file }] = students as [Dropped];
  if (students.length === 1 && !path.includes("/")) {
    checkSize(file.size);
    return { bytes: new Uint8Array(await file.arrayBuffer()) };
  }
  const inOneFolder = within(path.replace(/[^/]*$|(?<=\/).*/, ""), students);
  return packed(inOneFolder.length === students.length ? inOneFolder : students);
}

/** It has a Worker of its own, whose memory goes with it. */
async function gather(lesson: Lesson, { students = [], column }: Inputs, signal: AbortSignal): Promise<Class> {
  const engine = teachingEngine("one");
  try {
    const { files, bytes } = await filesOf(students);
    return (await engine.call("gather", { lesson, folder: files, column }, { bytes, signal })).value;
  } finally {
    engine.stop();
  }
}

async function markAll(given: Inputs, engine: Engine, signal: AbortSignal): Promise<Marked> {
  const lesson = await read(engine, given.lesson as Source, signal);
  const [mistake] = lesson.mistakes ?? [];
  if (mistake) throw new Error(`the lesson has a mistake at line ${mistake.line}: ${mistake.message}`);
  const gathered = await gather(lesson.lesson, given, signal);
  const questions = lesson.lesson.blocks.filter((block) => pointsOf(block) !== undefined);
  const jobs = (gathered.jobs ?? []).map(async ({ task, students: [first = 0] }): Promise<HomeworkMark> => {
    const params = { block: questions[task] as Block, link: gathered.handIns[first]?.link ?? "" };
    try {
      return (await engine.share("mark", params, { signal })).value;
    } catch (error) {
      if (error instanceof Cancelled) throw error;
      return { points: 0, unmarked: true, notes: [`not marked: ${problemOf(error).message}`] };
    }
  });
  const marks = await marking.all("Answers judged", jobs);
  return { lesson, tally: (await engine.call("tally", { class: gathered, marks }, { signal })).value };
}

/** Changes what is to be marked, and starts again if both the lesson and the class are there. */
export async function give(change: Inputs | Promise<Inputs>): Promise<void> {
  refusal.value = undefined;
  try {
    const given = { ...inputs.peek(), ...(await change) };
    [inputs.value, marked.value] = [given, undefined];
    if (!given.lesson || !given.students) return;
    const result = await marking.run("Reading the class", (engine, signal) => markAll(given, engine, signal));
    if (result) marked.value = result;
  } catch (error) {
    refusal.value = problemOf(error);
  }
}
