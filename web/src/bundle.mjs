// Usage: node src/bundle.mjs OUT WASM_EXEC. Bundles the page into OUT, and prints the packages that went in.
import { copyFileSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { build } from "esbuild";

const [outdir, wasmExec] = process.argv.slice(2);

// Classic scripts run where modules can't: from a disk, and in a sandbox.
const common = {
  outdir,
  bundle: true,
  format: "iife",
  target: ["chrome114", "firefox125", "safari17"], // as index.html says
  minify: true,
  metafile: true,
  legalComments: "none",
};

// A classic script can't be split. So what teach/ imports from the rest of the page is left out of its bundle, and the
// page lends it through a global, by way of the module "lent".
const lent = [];
const borrow = (bundler) => {
  bundler.onResolve({ filter: /^(\.\.\/|@?preact)/ }, ({ path, resolveDir }) => {
    const name = path.startsWith(".") ? `./${relative("src", resolve(resolveDir, path)).replaceAll("\\", "/")}` : path;
    if (!lent.includes(name)) lent.push(name);
    return { path: name, namespace: "borrowed" };
  });
  bundler.onLoad({ filter: /./, namespace: "borrowed" }, ({ path }) => ({
    contents: `module.exports = mixwellLent[${JSON.stringify(path)}]`,
  }));
};
const lend = (bundler) => {
  const names = lent.toSorted().map((name) => JSON.stringify(name));
  const contents = `${names.map((name, i) => `import * as m${i} from ${name};`).join("")}
    window.mixwellLent = { ${names.map((name, i) => `${name}: m${i}`)} };`;
  bundler.onResolve({ filter: /^lent$/ }, ({ path }) => ({ path, namespace: "lent" }));
  bundler.onLoad({ filter: /./, namespace: "lent" }, () => ({ contents, resolveDir: "src" }));
};

const teaching = await build({
  ...common,
  entryPoints: { teach: "src/teach/index.ts" },
  globalName: "mixwellTeaching",
  loader: { ".css": "text" },
  plugins: [{ name: "borrow", setup: borrow }],
});
const rest = await build({
  ...common,
  entryPoints: {
    page: "src/main.tsx",
    worker: "src/engine/worker.ts",
    canvas: "src/canvas/inside.ts",
    editor: "src/editor/codemirror.ts",
    math: "src/pages/temml.ts",
    embed: "src/element.ts",
  },
  alias: { "go-runtime": wasmExec },
  loader: { ".woff2": "dataurl", ".star": "text" },
  plugins: [{ name: "lend", setup: lend }],
});

copyFileSync("src/index.html", join(outdir, "index.html"));
copyFileSync("src/chapter.html", join(outdir, "chapter.html"));

const folders = Object.keys({ ...rest.metafile.inputs, ...teaching.metafile.inputs }).flatMap(
  (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
for (const folder of new Set(folders)) {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  console.log(`${name} ${version}\t${resolve(folder)}`);
}
