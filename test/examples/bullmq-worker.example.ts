// Needs redis-server on the PATH.
import { once } from "node:events";
import { createServer } from "node:http";
import t from "tap";
import { mark, textPdf } from "../support/documents.js";
import { until } from "../support/worker-processes.js";
import { start, startExample } from "./start-example.js";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

async function startRedis(t, dir) {
  const placeholder = createServer();
  const port = `${await listen(placeholder)}`;
  await once(placeholder.close(), "close");
  const redis = start(t, "redis-server", ["--bind", "127.0.0.1", "--port", port, "--dir", dir, "--save", ""]);
  await redis.printed(/Ready to accept connections/);
  return { REDIS_HOST: "127.0.0.1", REDIS_PORT: port };
}

t.test("two consumers, one killed in the middle of a job, and no job lost", async (t) => {
  const names = Array.from({ length: 12 }, (_, index) => `${index + 1}.pdf`);
  const dir = t.testdir({ ...Object.fromEntries(names.map((name, index) => [name, textPdf(index + 1)])), bad: "?" });
  const env = { ...(await startRedis(t, dir)), LOCK_MS: "1500", CONCURRENCY: "1" };

  // The first request for this PDF is never answered, which holds its consumer inside extract().
  const store = createServer();
  const held = `http://127.0.0.1:${await listen(store)}/held.pdf`;
  t.teardown(() => store.close().closeAllConnections());
  const firstRequest = once(store, "request");

  const consumers = [0, 1].map(() => startExample(t, "bullmq-worker/consumer.ts", env));
  const pdfs = [held, ...names.map((name) => `${dir}/${name}`), `${dir}/bad`];
  const producer = startExample(t, "bullmq-worker/producer.ts", env, pdfs);
  await firstRequest;
  store.on("request", (_, response) => response.end(textPdf(20)));
  const holdsIt = (consumer) => /^started 1$/m.test(consumer.output());
  await until(() => consumers.some(holdsIt));
  const victim = consumers.find(holdsIt);
  const survivor = consumers.find((one) => one !== victim);
  victim.kill("SIGKILL");

  t.equal(await producer.ended, 0);
  const lines = producer
    .output()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  t.equal(lines.length, pdfs.length);
  const outcomeOf = (pdf) => lines.find((line) => line.pdf === pdf);
  for (const [index, pageCount] of [20, ...names.map((name) => Number.parseInt(name, 10))].entries()) {
    t.match(outcomeOf(pdfs[index]).pages.at(-1), { page: pageCount, text: mark(pageCount) });
  }
  t.match(outcomeOf(`${dir}/bad`).error, /^format: /);

  survivor.kill("SIGTERM");
  t.equal(await survivor.ended, 0, "the other consumer shuts down in good order");
  t.match(survivor.output(), /^completed 1$/m, "having taken over the job");
  t.equal(survivor.output().match(/^failed/gm).length, 1, "and tried the bad file only once");
});
