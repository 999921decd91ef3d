import { parentPort } from "node:worker_threads";
import { loadOperation } from "./adapters.js";
import type { LoadedJob } from "./protocol.js";

parentPort?.on("message", async ({ name, job }: { name: string; job: LoadedJob }) => {
  try {
    parentPort?.postMessage(await (await loadOperation("clawpdf", name))(job));
  } catch (error) {
    parentPort?.postMessage(new Error((error as Error).message));
  }
});
