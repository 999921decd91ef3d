import { PdfError, PdfFormatError } from "../errors.js";
import type { Call } from "../runtime/calls.js";
import { Job } from "../runtime/job.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import type { OcrOptions } from "../types.js";
import { Models } from "./models.js";
import type { OcrStore } from "./store.js";
import type { OcrReply, OcrTask } from "./task.js";

/** The `ocr` option, with what only the tools give. */
export type OcrSettings = OcrOptions & { store?: OcrStore };

/** `late` is a page that the deadline left no time for. */
export type Recognition = OcrReply | PdfError | "late";

// OCR stops this long before the call's deadline, so that the call can still give what it has.
const reservedShare = 0.2;
const maxReservedMs = 10_000;

/** Undefined if OCR is off. Languages may be typed as Tesseract takes them, such as `deu+eng`. */
export function toOcrSettings(option: boolean | OcrSettings | undefined): OcrSettings | undefined {
  if (option === undefined || option === false) return undefined;
  if (option === true) return {};
  const languages: unknown = option?.languages ?? [];
  const isList = Array.isArray(languages) && languages.every((language) => typeof language === "string");
  if (typeof option !== "object" || !option || Array.isArray(option) || !isList) {
    throw new PdfFormatError("Unsupported ocr option", { detail: 'expected true, false or { languages: ["deu"] }' });
  }
  const names = languages
    .join()
    .toLowerCase()
    .match(/[^\s,+]+/g);
  return { ...option, languages: names ?? undefined };
}

/** Runs one call's OCR tasks, except those whose reply is in the store. */
export class Recognizer {
  readonly #running = new Set<Job<OcrTask>>();
  #isClosed = false;

  private constructor(
    private readonly pdf: SharedPdf,
    private readonly models: Models,
    private readonly store: OcrStore | undefined,
    private readonly call: Call,
  ) {}

  /** Throws if a language is not at hand, whether or not any page will need it. */
  static async create(pdf: SharedPdf, { languages, store }: OcrSettings, call: Call): Promise<Recognizer> {
    return new Recognizer(pdf, await Models.find(languages, pdf.ocrDataDir), store ?? pdf.ocrStore, call);
  }

  stored(page: number, goal: OcrTask["goal"]): OcrReply | undefined {
    const json = this.store?.get(this.#keyOf(page, goal));
    return json === undefined ? undefined : JSON.parse(json);
  }

  async recognize(page: number, goal: OcrTask["goal"]): Promise<Recognition> {
    const stored = this.stored(page, goal);
    if (stored) return stored;
    const reply = await this.#run({ operation: "ocr", page, goal, models: await this.models.load() });
    if (reply === "late" || reply instanceof PdfError) return reply;
    if (reply.badModel) throw this.models.refusal(reply.badModel);
    this.store?.set(this.#keyOf(page, goal), JSON.stringify(reply));
    return reply;
  }

  /** Stops the pages that are under way. */
  close(): void {
    this.#isClosed = true;
    for (const job of this.#running) job.cancel();
  }

  #keyOf(page: number, goal: OcrTask["goal"]): string {
    return `${page} ${goal} ${this.models.key}`;
  }

  async #run(task: OcrTask): Promise<Recognition> {
    const allowedMs = this.call.remainingMs - Math.min(maxReservedMs, reservedShare * this.call.deadlineMs);
    if (allowedMs <= 0 || this.#isClosed) return "late";
    const job = new Job(this.pdf, [task], this.call);
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      job.cancel();
    }, allowedMs);
    this.#running.add(job);
    try {
      return (await job.results())[0] as OcrReply | PdfError;
    } catch (error) {
      if (isLate && !this.call.signal?.aborted) return "late";
      throw error;
    } finally {
      clearTimeout(timer);
      this.#running.delete(job);
    }
  }
}
