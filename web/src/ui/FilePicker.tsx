import type { JSX } from "preact";
import { useRef } from "preact/hooks";

/** Gives a function that asks the person for a file, and the hidden input that must be rendered for it. */
export function useFilePicker(
  take: (file: File, input: HTMLElement) => unknown,
): [pick: () => void, input: JSX.Element] {
  const picker = useRef<HTMLInputElement>(null);
  const onChange = async ({ currentTarget: input }: { currentTarget: HTMLInputElement }): Promise<void> => {
    if (input.files?.[0]) await take(input.files[0], input);
    input.value = "";
  };
  return [() => picker.current?.click(), <input key="picker" ref={picker} type="file" hidden onChange={onChange} />];
}
