// The lesson that is being written. The browser keeps it, and every tab shows the same one.
import { computed, signal } from "@preact/signals";
import { lessonStore } from "../browser";
import type { Dropped } from "./dropped";
import { shelve, shelved } from "./shelf";
import { canBeNamed, type Source, sourceAmong } from "./source";

export interface Draft {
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

const BLANK: Draft = {
  text: "# My lesson\n\nWrite in Markdown, with formulas such as $\\gamma = 0.9$.\n",
  saved: true,
};

const stored = (): Drafts => lessonStore.read<Drafts>("drafts") ?? { present: BLANK, earlier: [] };

export const drafts = signal(stored());
/** Undefined until the browser has given them back. */
const beside = signal<Dropped[]>();

const fetchBeside = async (): Promise<void> => {
  beside.value = (await shelved<Dropped[]>("beside-draft")) ?? beside.peek() ?? [];
};
const ready = fetchBeside();

addEventListener("storage", ({ key }) => {
  if (key && lessonStore.keyOf(key) === "drafts") drafts.value = stored();
  if (key && lessonStore.keyOf(key) === "beside-draft") void fetchBeside();
});

const text = computed(() => drafts.value.present.text);
const file = computed(() => drafts.value.present.file);
export const source = computed(
  (): Source | undefined => beside.value && { file: file.value, text: text.value, beside: beside.value },
);

/** What the writing page is to show next: a line, and what to say of it. */
export const wanted = signal<{ line?: number; note?: string }>({});

function keep(change: Partial<Drafts>): void {
  drafts.value = { ...drafts.peek(), ...change };
  lessonStore.write("drafts", () => drafts.peek());
}

export const rewrite = (text: string): void => keep({ present: { file: drafts.peek().present.file, text } });

export const markSaved = (): void => keep({ present: { ...drafts.peek().present, saved: true } });

/** Adds a block at the end, and has it shown. */
export function append(block: string): void {
  const before = `${drafts.peek().present.text.trimEnd()}\n\n`;
  rewrite(before + block);
  wanted.value = { line: before.split("\n").length };
}

export function turnTo(next: Draft = BLANK): void {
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
  await ready;
  beside.value = [
    ...(beside.peek() ?? []).filter(({ path }) => !added.some((other) => other.path === path)),
    ...copies,
  ];
  if (opened) turnTo({ file: opened.file, text: opened.text, saved: true });
  else wanted.value = { note: `The lesson can now name ${added.map(({ path }) => path).join(", ")}.` };
  await shelve("beside-draft", beside.peek());
  lessonStore.write("beside-draft", Date.now); // which tells the other tabs
}
