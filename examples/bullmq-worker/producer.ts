// Queues the PDFs named on the command line, and prints a line of JSON for each as it ends.
import { Queue, QueueEvents } from "bullmq";
import { connection, type PdfJob, type PdfResult, queueName } from "./queue.js";

const hourSeconds = 3600;
const queue = new Queue<PdfJob, PdfResult>(queueName, {
  connection,
  defaultJobOptions: {
    attempts: 3,
    backoff: { type: "exponential", delay: 1000 },
    removeOnComplete: { age: hourSeconds },
    removeOnFail: { age: 24 * hourSeconds },
  },
});
const events = new QueueEvents(queueName, { connection });
await events.waitUntilReady();
queue.setMaxListeners(0);

const jobs = await queue.addBulk(process.argv.slice(2).map((pdf) => ({ name: "extract", data: { pdf } })));
await Promise.all(
  jobs.map(async (job) => {
    const outcome = await job.waitUntilFinished(events).catch((error: Error) => ({ error: error.message }));
    console.log(JSON.stringify({ id: job.id, pdf: job.data.pdf, ...outcome }));
  }),
);
await Promise.all([events.close(), queue.close()]);
