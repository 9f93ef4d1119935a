// The lesson that is being written. The browser keeps it, and every tab shows the same one.
import { computed, signal } from "@preact/signals";
import { lessonStore } from "../browser";
import type { Dropped } from "./dropped";
import { shelve, shelved } from "./shelf";
import { canBeNamed, type Source, sourceAmong } from "./source";

export interface Draft {
  /** Names its images and its history of undo. It is its file's name, if it came from one. */
  id: string;
  file?: string;
  text: string;
  /** Set while it is as its file has it, or as it began. */
  saved?: boolean;
}

interface Drafts {
  present: Draft;
  /** Those that were not saved when another took their place, the latest first. */
  earlier: Draft[];
}

const blank = (id = `new ${Date.now()}`): Draft => ({
  id,
  text: "# My lesson\n\nWrite in Markdown, with formulas such as $\\gamma = 0.9$.\n",
  saved: true,
});

const stored = (): Drafts => lessonStore.read<Drafts>("drafts") ?? { present: blank("first"), earlier: [] };

export const drafts = signal(stored());
const id = computed(() => drafts.value.present.id);
const text = computed(() => drafts.value.present.text);
const file = computed(() => drafts.value.present.file);

/** The files beside each draft, by its ID, once the browser has given them back. */
const beside = signal(new Map<string, Dropped[]>());

async function fetchBeside(of: string): Promise<Dropped[]> {
  const files = (await shelved<Dropped[]>(`beside/${of}`)) ?? beside.peek().get(of) ?? [];
  beside.value = new Map(beside.peek()).set(of, files);
  return files;
}

id.subscribe((of) => void fetchBeside(of));

addEventListener("storage", ({ key }) => {
  if (key && lessonStore.keyOf(key) === "drafts") drafts.value = stored();
  if (key && lessonStore.keyOf(key) === "beside-changed") void fetchBeside(id.peek());
});

export const source = computed((): Source | undefined => {
  const files = beside.value.get(id.value);
  return files && { file: file.value, text: text.value, beside: files };
});

/** What the writing page is to show next: a line, and what to say of it. */
export const wanted = signal<{ line?: number; note?: string }>({});

function keep(change: Partial<Drafts>): void {
  drafts.value = { ...drafts.peek(), ...change };
  lessonStore.write("drafts", () => drafts.peek());
}

export const rewrite = (text: string): void => keep({ present: { ...drafts.peek().present, text, saved: false } });

export const markSaved = (): void => keep({ present: { ...drafts.peek().present, saved: true } });

/** Adds a block at the end, and has it shown. */
export function append(block: string): void {
  const before = `${drafts.peek().present.text.trimEnd()}\n\n`;
  rewrite(before + block);
  wanted.value = { line: before.split("\n").length };
}

export function turnTo(next = blank()): void {
  const { present, earlier } = drafts.peek();
  const others = earlier.filter((draft) => draft !== next);
  keep({ present: next, earlier: present.saved || present.text === next.text ? others : [present, ...others] });
  wanted.value = {};
}

export const forgetEarlier = (): void => keep({ earlier: [] });

/** Opens the lesson among some files, if there is one, and keeps their images and scenarios beside the draft. */
export async function openDraft(all: Dropped[]): Promise<void> {
  const opened = await sourceAmong(all);
  const added = opened?.beside ?? all.filter(canBeNamed);
  if (!opened && added.length === 0) throw new Error("there is no .md file, image or scenario among those");
  // A File is only a way to the disk, and can't be read once that has changed.
  const copies = await Promise.all(
    added.map(async ({ path, file }) => ({ path, file: new Blob([await file.arrayBuffer()]) })),
  );
  const of = opened?.file ?? id.peek();
  const files = [
    ...(await fetchBeside(of)).filter(({ path }) => !added.some((other) => other.path === path)),
    ...copies,
  ];
  await shelve(`beside/${of}`, files);
  beside.value = new Map(beside.peek()).set(of, files);
  lessonStore.write("beside-changed", Date.now); // which tells the other tabs
  if (opened) turnTo({ id: of, file: opened.file, text: opened.text, saved: true });
  else wanted.value = { note: `The lesson can now name ${added.map(({ path }) => path).join(", ")}.` };
}
