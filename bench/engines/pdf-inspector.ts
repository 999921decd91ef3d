import { processPdf } from "@firecrawl/pdf-inspector";
import { type Operation, pageNumbers } from "../runner/protocol.js";

export const markdown: Operation = async (job) => ({ text: processPdf(job.bytes, pageNumbers(job)).markdown ?? "" });
