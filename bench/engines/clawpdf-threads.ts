// clawpdf on all cores: a thread for each, which takes one document at a time.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import { usableCores } from "../../lib/engine/runtime/host.js";
import type { Operation, Output } from "../runner/protocol.js";

const idle = Array.from({ length: usableCores() }, () => new Worker(new URL("clawpdf-thread.js", import.meta.url)));
const limit = pLimit(idle.length);

const inThread =
  (name: string): Operation =>
  (job) =>
    limit(async () => {
      const worker = idle.pop() as Worker;
      worker.postMessage({ name, job });
      const [reply] = (await once(worker, "message")) as [Output | Error];
      idle.push(worker);
      if (reply instanceof Error) throw reply;
      return reply;
    });

export const text = inThread("text");
export const both = inThread("both");
