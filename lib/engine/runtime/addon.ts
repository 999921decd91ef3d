// The only file that loads the addon. Pages count from 1 on this side of it.
import { packageRoot, requireFromPackage } from "../../package-root.js";
import { dirname, join } from "./built-ins.js";
import { explainLoadFailure } from "./load-failure.js";
import type { Task } from "./tasks.js";

type Handle<Name extends string> = { readonly handle: Name };
export type PoolHandle = Handle<"pool">;
export type DocumentHandle = Handle<"document">;
export type ModelsHandle = Handle<"models">;
export type JobHandle = Handle<"job">;

export type PoolSettings = {
  workers: number;
  timeoutMs: number;
  idleTimeoutMs: number;
  maxMemoryMb: number;
  fontDirs: string[];
};

export type PoolStats = { workers: number; busy: number; queued: number; restarts: number; sandboxed: boolean };

export type Status =
  | "ok"
  | "format"
  | "password"
  | "security"
  | "page_range"
  | "page_failed"
  | "too_large"
  | "memory"
  | "timeout"
  | "deadline"
  | "crashed"
  | "no_worker"
  | "cancelled"
  | "postponed";

/** `text` is JSON when the status is `ok`, and otherwise the reason, if any. */
export type Outcome = { status: Status; text: string; data?: Uint8Array };

type Addon = {
  connect(settings: PoolSettings & { workerPath: string; dedicated?: boolean }): PoolHandle;
  /** Monotonic. It leaves out any time for which the process was suspended while workers had tasks. */
  awakeMs(): number;
  stats(pool: PoolHandle): PoolStats;
  /** Lets a first worker start while the input is loaded. */
  expectJob(pool: PoolHandle): void;
  retireIdleWorkers(pool: PoolHandle): void;
  createDocument(pool: PoolHandle, byteLength: number, password: string): DocumentHandle;
  writeDocument(document: DocumentHandle, offset: number, bytes: Uint8Array): void;
  closeDocument(document: DocumentHandle): void;
  createModels(bundle: Uint8Array): ModelsHandle;
  submit(
    document: DocumentHandle,
    tasks: readonly Task[],
    options: { allowedMs: number; readAhead: boolean; callId: number },
  ): JobHandle;
  /** `rgba` takes the pixels of a job whose one task has that output. */
  wait(job: JobHandle, limitMs: number, rgba?: Uint8Array): boolean;
  finished(job: JobHandle): Promise<void>;
  /** One outcome a task, or a single one if the job failed as a whole. */
  collect(job: JobHandle): Outcome[] | Outcome;
  /** `interrupt` stops its running tasks at once. */
  cancel(job: JobHandle, interrupt: boolean): void;
  encodePng(rgba: Uint8Array, width: number, height: number): Promise<Uint8Array>;
  encodeStoredPng(rgba: Uint8Array, width: number, height: number): Uint8Array;
};

/** `modelsFolder` holds the OCR models that the package ships. */
function load(): Addon & { workerPath: string; modelsFolder: string } {
  try {
    const finder: { resolve(root: string): string } = requireFromPackage("node-gyp-build");
    const path = finder.resolve(packageRoot);
    const folder = dirname(path);
    // The addons for both C libraries share a folder, where their workers and PDFium would have the same names.
    const programs = path.endsWith(".musl.node") ? join(folder, "musl") : folder;
    return {
      ...requireFromPackage<Addon>(path),
      workerPath: join(programs, process.platform === "win32" ? "pdf-pincer-worker.exe" : "pdf-pincer-worker"),
      modelsFolder: join(folder, "../tessdata"),
    };
  } catch (cause) {
    throw new Error(explainLoadFailure(process.platform, process.arch), { cause });
  }
}

export const addon = load();
