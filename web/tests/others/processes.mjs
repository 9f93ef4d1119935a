// Programs that a test starts. Each has a process group of its own, so that its children end with it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** It only ends a test that hangs. */
const PATIENCE_MS = 120_000;

/** The path of the first of these programs that is installed. */
export const installed = (...names) =>
  names
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

/** Asks until the answer is truthy, and gives it. An error counts as "not yet", and the last one is reported. */
export async function until(what, ask) {
  let cause;
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(100)) {
    try {
      const answer = await ask();
      if (answer) return answer;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Gave up waiting for ${what}`, { cause });
}

const running = new Set();

function signalGroup(child, signal) {
  try {
    process.kill(-child.pid, signal);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

export function start(program, args, env = process.env) {
  const child = spawn(program, args, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  child.stdout.resume();
  running.add(child);
  return child;
}

export async function stop(child) {
  if (child.exitCode === null && child.signalCode === null) {
    signalGroup(child, "SIGTERM");
    await Promise.race([once(child, "exit"), sleep(5000, undefined, { ref: false })]);
  }
  signalGroup(child, "SIGKILL");
  running.delete(child);
}

// A group of its own is out of reach of the terminal's Ctrl+C.
process.on("exit", () => {
  for (const child of running) signalGroup(child, "SIGTERM");
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));

/** The first line that a program prints. */
export const firstLine = (child) =>
  new Promise((resolve, reject) => {
    child.stdout.once("data", (text) => resolve(String(text).split("\n")[0]));
    child.once("exit", () => reject(new Error(`${child.spawnfile} ended before it was ready`)));
  });
