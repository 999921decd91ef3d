import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import type { Test } from "tap";

/** A server on loopback for the length of a test. `seen` gathers its requests. */
export async function serve(t: Test, handler: RequestListener) {
  const seen: IncomingMessage[] = [];
  const server = createServer((request) => seen.push(request)).on("request", handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.teardown(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, port, seen, server };
}
