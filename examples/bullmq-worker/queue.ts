// What producers and consumers agree on.
import type { Extraction } from "pdf-pincer";

export const queueName = "pdf-extract";

export const connection = { host: process.env.REDIS_HOST ?? "127.0.0.1", port: Number(process.env.REDIS_PORT ?? 6379) };

/** A path or URL that every consumer can read. The engine opens whatever it is given, so only trusted code may queue. */
export type PdfJob = { pdf: string };

export type PdfResult = Pick<Extraction, "pageCount" | "pages" | "omitted">;
