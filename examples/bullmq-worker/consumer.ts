// Run one of these on each machine. BullMQ shares out the jobs, and hands on those of a consumer that dies.
import { availableParallelism } from "node:os";
import { type Job, UnrecoverableError, Worker } from "bullmq";
import { createEngine, PdfError } from "pdf-pincer";
import { connection, type PdfJob, type PdfResult, queueName } from "./queue.js";

const engine = await createEngine();

async function extract(job: Job<PdfJob>): Promise<PdfResult> {
  try {
    const { pageCount, pages, omitted } = await engine.extract(job.data.pdf, { mode: "text", maxPages: 1000 });
    return { pageCount, pages, omitted };
  } catch (error) {
    // These two may be the machine's fault. The others would come back on every attempt.
    if (!(error instanceof PdfError) || error.code === "overloaded" || error.code === "crashed") throw error;
    throw new UnrecoverableError(`${error.code}: ${error.describe()}`);
  }
}

// No PDF blocks the event loop, so a job's lock is renewed on time however long a page takes.
const lockMs = Number(process.env.LOCK_MS ?? 30_000);
const worker = new Worker(queueName, extract, {
  connection,
  concurrency: Number(process.env.CONCURRENCY ?? availableParallelism() * 2),
  lockDuration: lockMs,
  stalledInterval: lockMs,
  maxStalledCount: 3,
});
worker.on("active", (job) => console.log(`started ${job.id}`));
worker.on("completed", (job) => console.log(`completed ${job.id}`));
worker.on("failed", (job, error) => console.log(`failed ${job?.id}: ${error.message}`));
worker.on("error", (error) => console.error(error));

for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, () => worker.close().then(() => engine.destroy()));
