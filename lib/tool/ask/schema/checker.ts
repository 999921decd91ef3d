// A schema can come from a model, and a few bytes of one can take for ever to check. So checks run in threads that can
// be stopped.
import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import { PdfError } from "../../../engine/errors.js";
import { packageRoot } from "../../../package-root.js";

/** Both are JSON. With no answer, only the schema is checked. */
export type Check = { schema: string; answer?: string };

/** Each continues a sentence that begins with its subject. */
export type Verdict = { schemaFault?: string; answerFault?: string };

const timeoutMs = 2000;
const maxHeapMb = 256;
const idleMs = 30_000;
/** So that a few slow schemas do not hold up the others. */
const limit = pLimit(4);
/** Each with the timer that ends it. */
const idle = new Map<Worker, NodeJS.Timeout>();

export const check = (job: Check, signal?: AbortSignal): Promise<Verdict> =>
  limit(async () => {
    signal?.throwIfAborted();
    const worker = await takeWorker();
    const deadline = AbortSignal.timeout(timeoutMs);
    try {
      worker.postMessage(job);
      const [verdict] = await once(worker, "message", {
        signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
      });
      release(worker);
      return verdict;
    } catch {
      void worker.terminate();
      signal?.throwIfAborted();
      const cost = deadline.aborted ? `${timeoutMs} ms` : `${maxHeapMb} MB`;
      return { schemaFault: `takes over ${cost} to check: simplify its patterns and its use of $ref` };
    }
  });

async function takeWorker(): Promise<Worker> {
  for (const [worker, timer] of idle) {
    clearTimeout(timer);
    idle.delete(worker);
    worker.ref();
    return worker;
  }
  try {
    // The host's own flags and loaders are not meant for this thread.
    const options = { execArgv: [], env: {}, resourceLimits: { maxOldGenerationSizeMb: maxHeapMb } };
    const worker = new Worker(join(packageRoot, "dist", "schema-worker.js"), options);
    worker.on("error", () => idle.delete(worker));
    await once(worker, "message");
    return worker;
  } catch (cause) {
    throw new PdfError("overloaded", `No thread could be started to check the schema: ${(cause as Error).message}`, {
      cause,
    });
  }
}

function release(worker: Worker): void {
  worker.unref();
  const end = () => idle.delete(worker) && worker.terminate();
  idle.set(worker, setTimeout(end, idleMs).unref());
}
