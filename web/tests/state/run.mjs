// Runs the tests of src/state under Node, which can't read TypeScript until it is bundled.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [here, outdir] = ["./", "../../../.tools/state-tests"].map((path) =>
  fileURLToPath(new URL(path, import.meta.url)),
);
rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: here,
  entryPoints: ["*.test.mjs"],
  outdir,
  outExtension: { ".js": ".mjs" },
  bundle: true,
  platform: "node",
  format: "esm",
  sourcemap: "inline",
  metafile: true,
  loader: { ".star": "text" },
});
const args = ["--enable-source-maps", "--test", "--test-reporter=spec", ...Object.keys(metafile.outputs)];
process.exit(spawnSync(process.execPath, args, { cwd: here, stdio: "inherit" }).status ?? 1);
