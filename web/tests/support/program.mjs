// The built binary, and a plain static host.
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
export const BINARY = join(ROOT, ".tools", "mixwell");
export const PYTHON = join(ROOT, ".tools", "python", "bin", "python");

export const mixwell = (args, input) =>
  execFileSync(BINARY, args, { input, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });

/** The command line's report for a link or a scenario. */
export const reportOf = (source) =>
  JSON.parse(mixwell(["run", "-", "--json"], typeof source === "string" ? source : JSON.stringify(source)));

/** Resolves once the program has printed its address. */
export function serve(binary = BINARY, options = {}, args = ["--addr", "127.0.0.1:0"]) {
  const child = spawn(binary, ["--no-open", ...args], options);
  let told = "";
  child.stderr.on("data", (text) => {
    told += text;
  });
  const url = new Promise((resolve, reject) => {
    child.stdout.once("data", (text) => resolve(String(text).match(/http\S+/)[0]));
    child.on("exit", () => reject(new Error(`mixwell ended: ${told}`)));
  });
  return { child, url };
}

/**
 * Serves a folder as a plain host does: with an ETag, no compression, and no type for what it doesn't know. Pages come
 * before files. `sent` lists the path and the size of each body that it has sent.
 */
export async function host(folder, pages = {}, headers = {}) {
  const types = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css" };
  const sent = [];
  const server = createServer(async (request, response) => {
    const path = normalize(new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html"));
    const body = pages[path] ?? (await readFile(join(folder, path)).catch(() => undefined));
    const etag = `"${createHash("sha1")
      .update(JSON.stringify(headers))
      .update(body ?? "")
      .digest("hex")}"`;
    if (request.headers["if-none-match"] === etag) return response.writeHead(304).end();
    sent.push([path, body?.length ?? 0]);
    response
      .writeHead(body ? 200 : 404, { "content-type": types[extname(path)] ?? "text/plain", etag, ...headers })
      .end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/`, pages, headers, sent, close };
}
