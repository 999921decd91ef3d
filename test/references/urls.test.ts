import { once } from "node:events";
import { gzipSync } from "node:zlib";
import t from "tap";
import { textPdf } from "../support/documents.js";
import { serve } from "../support/loopback.js";
import { failure, range, rig } from "../tool/rig.js";

const pdf = textPdf();

const sendPdf = (_request, response) => response.end(pdf);
const redirectTo = (location) => (_request, response) => response.writeHead(302, { location }).end();

t.test("a private address is refused however it is spelled", async (t) => {
  const { port, seen } = await serve(t, sendPdf);
  const { ask } = await rig(t);
  for (const host of ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"]) {
    const url = `http://${host}:${port}/a.pdf`;
    t.match(await failure(ask({ pdf: url })), { code: "fetch_failed", message: `${url}: Blocked hostname or private` });
  }
  t.equal(seen.length, 0);
});

t.test("an allowed URL is followed through redirects, and its bytes arrive whole", async (t) => {
  const target = await serve(t, sendPdf);
  const start = await serve(t, redirectTo(`${target.url}/b`));
  const { ask, requests } = await rig(t, { model: "anthropic/m", allowPrivateNetwork: true });
  const { details } = await ask({ pdf: `http://me:swordfish@127.0.0.1:${start.port}/a.pdf?v=1` });
  t.equal(details.pdf, `${start.url}/a.pdf?v=1`);
  t.strictSame(requests[0].parts[0].bytes, pdf);
  t.ok(start.seen[0].headers.authorization);
  t.notOk(target.seen[0].headers.authorization);
});

t.test("the address is checked again on each redirect", async (t) => {
  // The same server as the first, under an address that is not in the list.
  const target = await serve(t, sendPdf);
  const start = await serve(t, redirectTo(`http://[::ffff:127.0.0.1]:${target.port}/`));
  const { ask } = await rig(t, { allowPrivateNetwork: ["127.0.0.1"] });
  t.match(await failure(ask({ pdf: start.url })), { code: "fetch_failed", message: "Blocked" });
  t.strictSame([start.seen.length, target.seen.length], [1, 0]);
});

t.test("each way that a download fails is named", async (t) => {
  const routes = {
    "/missing": [(_, response) => response.writeHead(404).end(), "http_error", "HTTP 404 Not Found"],
    "/login": [(_, response) => response.end("<html><form>"), "format", "an HTML page"],
    "/loop": [redirectTo("/loop"), "fetch_failed", "more than 5 times"],
    "/local": [redirectTo("file:///a.pdf"), "fetch_failed", "redirects to a file: URL"],
    "/silent": [() => {}, "fetch_failed", "timed out after 200 ms"],
    "/stalled": [(_, response) => response.write("%PDF-"), "fetch_failed", "timed out after 200 ms"],
    "/dropped": [(_, response) => response.write("%PDF-", () => response.destroy()), "fetch_failed", "closed before"],
    "/declared": [
      (_, response) => response.writeHead(200, { "content-length": 2e9 }).write("%"),
      "max_bytes",
      "0.1 MB",
    ],
    "/endless": [(_, response) => response.write(Buffer.alloc(200_000)), "max_bytes", "0.1 MB"],
    "/bomb": [
      (_, response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(1e7))),
      "max_bytes",
      "0.1 MB",
    ],
  };
  const { url } = await serve(t, (request, response) => routes[request.url][0](request, response));
  const { ask, askInHaste, requests } = await rig(t, { allowPrivateNetwork: true });
  for (const [path, [, code, message]] of Object.entries(routes)) {
    const error = await failure(
      (message.startsWith("timed out") ? askInHaste : ask)({ pdf: url + path, maxBytesMb: 0.1 }),
    );
    t.match(error, { code, message }, path);
    t.match(error.message, url + path);
  }
  t.equal(requests.length, 0);
});

t.test("a file that is stored compressed is read", async (t) => {
  const { url } = await serve(t, (_, response) =>
    response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(pdf)),
  );
  const { ask, requests } = await rig(t, { allowPrivateNetwork: true });
  await ask({ pdf: `${url}/Q3%20report.pdf?token=swordfish` });
  t.match(requests[0].text, /"Q3 report.pdf".*MARK-001/s);
  t.notMatch(requests[0].text, "swordfish");
});

t.test("downloads run four at a time, and an abort closes them", async (t) => {
  const controller = new AbortController();
  const closed = [];
  const { url, seen } = await serve(t, (_, response) => {
    if (closed.push(once(response, "close")) === 4) setTimeout(() => controller.abort(), 50);
  });
  const { ask } = await rig(t, { allowPrivateNetwork: true });
  const call = ask({ pdf: null, pdfs: range(1, 10).map((n) => `${url}/${n}`) }, { signal: controller.signal });
  t.equal(await failure(call), controller.signal.reason);
  await Promise.all(closed);
  t.equal(seen.length, 4);
});
