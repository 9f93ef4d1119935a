// Usage: node src/compress.mjs FILE... Gzips each in place. libdeflate makes the engines 5% smaller than zlib's best does, as quickly.
import { readFileSync, writeFileSync } from "node:fs";
import { gzip } from "libdeflate";

for (const file of process.argv.slice(2)) writeFileSync(file, gzip(readFileSync(file), 10));
