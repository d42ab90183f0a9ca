// Serves the built page on a free port of this machine.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import sirv from "sirv";

export const dist = fileURLToPath(new URL("../dist", import.meta.url));

/** What a host that compresses would send for these addresses, each counted once. */
export function gzippedBytes(urls) {
  const paths = new Set(urls.map((url) => new URL(url).pathname.replace(/^\/$/, "index.html")));
  return [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(join(dist, path))).length, 0);
}

export async function serve() {
  const server = createServer(sirv(dist)).listen(0, "127.0.0.1");
  await once(server, "listening");
  server.unref();
  return `http://127.0.0.1:${server.address().port}/`;
}
