// A visit to a plain host, which compresses nothing, over a poor connection.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { host, mixwell, ROOT } from "../tests/support/program.mjs";
import { markOf, print, quantile, short, withPage } from "./measure.mjs";

const LINK = { offline: false, latency: 40, downloadThroughput: 10e6 / 8, uploadThroughput: 10e6 / 8 };

/** Marks the first frame of the browser that has the grid's cells in it. */
function markPicture() {
  const look = () => {
    if (document.querySelector(".cells path[fill^=rgb]")) setTimeout(() => performance.mark("mixwell:picture"));
    else requestAnimationFrame(look);
  };
  look();
}

export async function visit() {
  const folder = join(ROOT, ".tools", "bench-site");
  rmSync(folder, { recursive: true, force: true });
  mixwell(["build", folder]);
  const server = await host(folder);
  const megabytes = () => server.sent.splice(0).reduce((sum, [, size]) => sum + size, 0) / 1e6;
  const rounds = [];
  for (let i = 0; i < 5; i++) {
    await withPage("about:blank", async (page) => {
      await page.addInitScript(markPicture);
      await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", LINK);
      await page.goto(server.url);
      const times = [await markOf(page, "picture"), await markOf(page, "analysis"), await markOf(page, "first-frame")];
      const first = megabytes();
      await page.goto("about:blank");
      await page.goto(server.url);
      await markOf(page, "first-frame");
      rounds.push([...times, first, megabytes()]);
    });
  }
  server.close();
  const [picture, cards, grid, first, second] = rounds[0].map((_, i) =>
    quantile(
      rounds.map((round) => round[i]),
      0.5,
    ),
  );
  print("A first visit, and a second", `${first.toFixed(2)} MB`, "", `then ${second.toFixed(2)} MB`);
  for (const [name, ms] of Object.entries({ picture, cards, "Ebiten's grid": grid }))
    print(`At 10 Mbit/s and 40 ms: ${name}`, `${short(ms)} ms`, "", "");
}
