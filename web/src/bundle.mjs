// Usage: node src/bundle.mjs OUT WASM_EXEC. Bundles the page into OUT, and prints the packages that went in.
import { copyFileSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const [outdir, wasmExec] = process.argv.slice(2);

// Classic scripts run where modules can't: from a disk, and in a sandbox.
const { metafile } = await build({
  entryPoints: {
    page: "src/main.tsx",
    worker: "src/engine/worker.ts",
    canvas: "src/canvas/inside.ts",
    editor: "src/editor/codemirror.ts",
    math: "src/pages/temml.ts",
    embed: "src/element.ts",
  },
  outdir,
  bundle: true,
  format: "iife",
  target: ["chrome114", "firefox125", "safari17"], // as index.html says
  minify: true,
  metafile: true,
  legalComments: "none",
  alias: { "go-runtime": wasmExec },
  loader: { ".woff2": "dataurl", ".star": "text" },
});

copyFileSync("src/index.html", join(outdir, "index.html"));
copyFileSync("src/chapter.html", join(outdir, "chapter.html"));

const folders = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
for (const folder of new Set(folders)) {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  console.log(`${name} ${version}\t${resolve(folder)}`);
}
