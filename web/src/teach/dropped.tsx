// Files and folders, as a person drops or chooses them, and as the engine takes them.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { ProtocolFile } from "protocol";
import { catalog } from "../loader";
import { useWindowEvent } from "../ui/hooks";

export interface Dropped {
  /** From the top of what was dropped, with a folder's own name. */
  path: string;
  file: Blob;
}

async function filesIn(entry: FileSystemEntry): Promise<Dropped[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const [reader, all] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Dropped[]];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return all;
    all.push(...(await Promise.all(some.map(filesIn))).flat());
  }
}

/** Takes whatever is dropped anywhere on the page. It comes before the editor, which would paste a file's text. */
export function useDrop(take: (dropped: Promise<Dropped[]>, target: Element) => void): {
  onDropCapture(event: DragEvent): void;
} {
  const onDrop = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    const parts = [...event.dataTransfer.items].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesIn(entry) : file ? [{ path: file.name, file }] : [];
    });
    take(
      Promise.all(parts).then((all) => all.flat()),
      event.target as Element,
    );
  };
  useWindowEvent("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  useWindowEvent("drop", onDrop);
  return { onDropCapture: onDrop };
}

/** A button that asks for files, or for a folder. */
export function Choose(props: { label: string; folder?: boolean; take(dropped: Dropped[]): void }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    input.value = "";
    if (files.length > 0) props.take(files);
  };
  return (
    <>
      <button type="button" onClick={() => picker.current?.click()}>
        {props.label}
      </button>
      <input ref={picker} type="file" hidden multiple {...{ webkitdirectory: props.folder }} onChange={onChange} />
    </>
  );
}

/** The files that are in a folder, with their paths from there. */
export const within = (folder: string, all: Dropped[]): Dropped[] =>
  all
    .filter(({ path }) => path.startsWith(folder))
    .map(({ path, file }) => ({ path: path.slice(folder.length), file }));

export function checkSize(bytes: number): void {
  const most = catalog.rules.maxClassBytes;
  if (bytes > most) throw new Error(`that is past the page's limit of ${most / 2 ** 20} MB`);
}

/** Files, one after another. One that is too large to be read as text is only named. */
export async function packed(all: Dropped[]): Promise<{ files: ProtocolFile[]; bytes: Bytes }> {
  const fits = ({ file }: Dropped): boolean => file.size <= catalog.rules.maxBytes;
  const whole = new Blob(all.filter(fits).map(({ file }) => file));
  checkSize(whole.size);
  return {
    files: all.map((each) => ({ path: each.path, size: fits(each) ? each.file.size : 0, tooLarge: !fits(each) })),
    bytes: new Uint8Array(await whole.arrayBuffer()),
  };
}
