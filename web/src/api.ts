// window.mixwell, the page's public API.
import { effect } from "@preact/signals";
import type { Scenario } from "protocol";
import { exportFile } from "./dialogs/files";
import { addressOf } from "./environment";
import type { Shown } from "./state/acts/edits";
import type { Playground } from "./state/playground";

export interface Api {
  load(scenario: unknown): Promise<unknown>;
  scenario(): Scenario | undefined;
  link(): Promise<string>;
}

/** Waits until `check` gives true or an error. */
function until(check: () => boolean | Error): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = effect(() => {
      const outcome = check();
      if (!outcome) return;
      queueMicrotask(() => stop());
      if (outcome instanceof Error) reject(outcome);
      else resolve();
    });
  });
}

function finished(page: Playground, shown: Shown): Promise<void> {
  return until(() => {
    if (page.edits.scenario.value !== shown.scenario) return new Error("A later change replaced this scenario.");
    if (page.race.studies.value.some(({ runs }) => runs.state.value === "stopped"))
      return new Error(page.edits.refusal.value?.message ?? "The runs were stopped.");
    return page.race.complete;
  });
}

/** `hold` brings the playground on screen, and keeps it awake until the function that it returns is called. */
export function makeApi(onShow: () => Playground, hold: () => () => void): Api {
  return {
    async load(scenario) {
      const release = hold();
      const page = onShow();
      page.opening.end();
      try {
        const text = typeof scenario === "string" ? scenario : JSON.stringify(scenario, spellOutNonFinite);
        await finished(page, await page.opener.open(new TextEncoder().encode(text)));
        return JSON.parse(await (await exportFile(page, "report")).text());
      } catch (error) {
        throw new Error((error as Error).message || "A later change replaced this scenario.");
      } finally {
        release();
      }
    },
    scenario: () => structuredClone(onShow().edits.scenario.peek()),
    async link() {
      const page = onShow();
      await page.edits.settled();
      return addressOf(await page.fragment());
    },
  };
}

/** JSON would turn NaN into null, which can mean "none". As text it is refused. */
function spellOutNonFinite(_key: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}
