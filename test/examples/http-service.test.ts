import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import t from "tap";
import { mark, textPdf } from "../support/documents.js";
import { extremePdf, stuck } from "../support/extreme.js";
import { startExample } from "./start-example.js";

const stuckPdf = extremePdf(stuck);

async function startService(t, env = {}) {
  const program = startExample(t, "http-service/server.ts", { PORT: "0", WORKERS: "1", TIMEOUT_MS: "600000", ...env });
  const base = `http://127.0.0.1:${(await program.printed(/port (\d+)\n/))[1]}`;
  return {
    ...program,
    base,
    async post(body, { query = "", signal } = {}) {
      const response = await fetch(`${base}/extract${query}`, { method: "POST", body, signal });
      return { status: response.status, retryAfter: response.headers.get("retry-after"), ...(await response.json()) };
    },
    async reaches(name, value) {
      while ((await (await fetch(`${base}/stats`)).json())[name] !== value);
    },
  };
}

t.test("uploads", async (t) => {
  const service = await startService(t, { MAX_UPLOAD_MB: "1" });
  const reply = await service.post(textPdf(3), { query: "?pages=2" });
  t.match(reply, { status: 200, pageCount: 3, pages: [{ page: 2, text: mark(2) }] });
  t.match(await service.post("not a PDF"), { status: 422, code: "format" });
  t.match(await service.post(textPdf(1), { query: "?pages=x" }), { status: 400, code: "page_range" });
  t.match(await service.post(Buffer.alloc(2 ** 20 + 1)), { status: 413 });
});

t.test("overload is a 429, and a client that leaves frees its worker", async (t) => {
  const service = await startService(t, { MAX_QUEUED: "0" });
  const client = new AbortController();
  const slow = service.post(stuckPdf, { signal: client.signal });
  await service.reaches("busy", 1);
  t.match(await service.post(textPdf(1)), { status: 429, retryAfter: "1", code: "overloaded" });
  client.abort();
  await t.rejects(slow);
  await service.reaches("busy", 0);
  t.match(await service.post(textPdf(1)), { status: 200 });
});

t.test("uploads under way are bounded, and are answered before a shutdown", async (t) => {
  const service = await startService(t, { MAX_UPLOADS: "1" });
  const pdf = textPdf(1);
  const upload = request(`${service.base}/extract`, { method: "POST", headers: { "content-length": pdf.length } });
  upload.write(pdf.subarray(0, 100));
  await service.reaches("uploads", 1);
  t.match(await service.post(pdf), { status: 429 });

  service.kill("SIGTERM");
  await t.rejects(service.reaches("uploads", -1), "it stops taking requests");
  upload.end(pdf.subarray(100));
  const [response] = await once(upload, "response");
  t.match(await json(response), { pages: [{ text: mark(1) }] });
  t.equal(await service.ended, 0);
});
