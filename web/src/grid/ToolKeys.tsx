// Using a tool by keyboard. Choosing one takes the focus to the grid, a line says what the keys do, and Escape goes back.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { actionLabel } from "../ui/format";
import { usePage, useShown, useWindowEvent } from "../ui/hooks";
import { keyedAction } from "./input";

export function ToolKeys(): JSX.Element {
  const { tool, heading } = usePage().kit.value;
  const { board } = useShown().analysis;
  const line = useRef<HTMLParagraphElement>(null);
  const [origin, before] = [useRef<HTMLElement | undefined>(undefined), useRef(tool)];
  const [keyed, setKeyed] = useState(false);
  const grid = (): HTMLElement | null | undefined =>
    line.current?.closest(".panel")?.querySelector<HTMLElement>("[role=application]");
  useLayoutEffect(() => {
    const pressed = document.activeElement as HTMLElement;
    const chosen = tool !== before.current && tool.kind !== "inspect";
    before.current = tool;
    origin.current = chosen && pressed.matches("button:focus-visible") ? pressed : undefined;
    if (origin.current) grid()?.focus();
  }, [tool]);
  useWindowEvent("keyup", ({ target }) => setKeyed(target === grid()));
  useWindowEvent("focusout", () => setKeyed(false));
  useWindowEvent("keydown", ({ key, target }) => key === "Escape" && target === grid() && origin.current?.focus());
  const enter =
    tool.kind === "paint" && tool.action === undefined
      ? `Enter doubles “${actionLabel(keyedAction(board, heading))}” here: the way of your last arrow key.`
      : "Enter uses the tool.";
  const back = origin.current ? " Escape goes back to the tools." : "";
  return (
    <p ref={line} class="hint tool-keys" role="status">
      {keyed && tool.kind !== "inspect" && `Arrows move, and Shift with an arrow drags. ${enter}${back}`}
    </p>
  );
}
