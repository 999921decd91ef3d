// The entries and the kinds of work that several scenarios share.
import { usableCores } from "../../lib/engine/runtime/host.js";
import { type Entry, entry, type Work } from "../entry.js";
import { own, share, speed, us } from "../report/targets.js";
import type { OperationName } from "../runner/adapters.js";
import type { Job } from "../runner/protocol.js";

export const threads = "clawpdf, all cores";
export const pool = "liteparse, pool";
const bareOne = "bare PDFium, one core";
export const bareAll = "bare PDFium, all cores";

export const ours = (operation: OperationName<"pdf-pincer">, name = us, work?: Partial<Work>) =>
  entry(name, us, us, operation, work);
export const peer = <Name extends "clawpdf" | "liteparse" | "mupdf" | "pdfjs" | "pdf-inspector">(
  name: Name,
  operation: OperationName<Name>,
) => entry(name, name, name, operation);
export const bare = (operation: "text" | "png"): Entry[] => [
  { name: bareOne, engine: "bare", adapter: "bare", operation, processes: 1 },
  { name: bareAll, engine: "bare", adapter: "bare", operation, processes: usableCores() },
];

export const limit = [
  speed(bareAll),
  own("Host CPU a page", "hostCpuUsPerPage", " µs"),
  own("Cores that one process can feed", "coresFed", ""),
];
export const pngBytes = share("PNG bytes", "pngBytes", "clawpdf", 1);

export const asText = (jobs: Job[]): Work => ({ jobs, checks: ["text"] });
export const asImages = (jobs: Job[]): Work => ({ jobs, checks: ["images"] });
export const atLeastJobs = (count: number, jobs: Job[]) => ({ jobs, repeats: Math.ceil(count / jobs.length) });
export const underLoad = (jobs: Job[]) => ({ ...atLeastJobs(48, jobs), inFlight: 16 });
