// Keeps what is too large for the storage that holds a reader's work. Where the browser bars that, nothing is kept.
import { get, set } from "idb-keyval";
import { lessonStore } from "../browser";

export async function shelved<T>(key: string): Promise<T | undefined> {
  try {
    return await get<T>(lessonStore.prefix + key);
  } catch {
    return undefined;
  }
}

export async function shelve(key: string, value: unknown): Promise<void> {
  try {
    await set(lessonStore.prefix + key, value);
  } catch {
    // It lasts as long as the page does.
  }
}
