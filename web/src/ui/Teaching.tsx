// The way to teach/, which is downloaded only when one of its parts is first used.
import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { runScript } from "../loader";
import type * as Parts from "../teach/index";
import { Problem } from "./Problem";

const parts = signal<typeof Parts>();

export async function loadTeaching(): Promise<typeof Parts> {
  await runScript("teach.js");
  parts.value = (window as unknown as { mixwellTeaching: typeof Parts }).mixwellTeaching;
  return parts.value;
}

/** Shows what its child makes of the parts, once they have come. */
export function Teaching({ children }: { children(loaded: typeof Parts): ComponentChildren }): JSX.Element {
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => void loadTeaching().catch((error: Error) => setProblem(error.message)), []);
  return <>{parts.value ? children(parts.value) : <Problem>{problem}</Problem>}</>;
}
