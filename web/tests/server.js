// Serves the built page on a free port of this machine.

import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const dist = fileURLToPath(new URL("../dist", import.meta.url));

export async function serve() {
  const server = createServer(sirv(dist)).listen(0, "127.0.0.1");
  await once(server, "listening");
  server.unref();
  return `http://127.0.0.1:${server.address().port}/`;
}
