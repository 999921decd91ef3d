import { resolve } from "node:path";
import { addon, type PoolHandle, type PoolSettings } from "./addon.js";
import { PdfError } from "./errors.js";
import { hostFontDirs, usableCores } from "./host.js";
import { count, milliseconds, positiveCount } from "./numbers.js";
import type { EngineOptions } from "./types.js";

type Settings = PoolSettings & { maxQueued: number; maxQueuedMb: number };

const mebibyte = 2 ** 20;
const mostWorkers = 1024;
const mostMemoryMb = 2 ** 30;

const pools = new Map<string, WeakRef<Pool>>();
let cores: number | undefined;

function toSettings(options: EngineOptions): Settings {
  cores ??= usableCores();
  return {
    workers: Math.min(mostWorkers, positiveCount("workers", options.workers ?? cores)),
    timeoutMs: milliseconds("timeoutMs", options.timeoutMs ?? 30_000),
    idleTimeoutMs: milliseconds("idleTimeoutMs", options.idleTimeoutMs ?? 30_000),
    maxMemoryMb: Math.min(mostMemoryMb, positiveCount("maxMemoryMb", options.maxMemoryMb ?? 1024)),
    maxQueued: count("maxQueued", options.maxQueued ?? 4096),
    maxQueuedMb: positiveCount("maxQueuedMb", options.maxQueuedMb ?? 2048),
    fontDirs: (options.fontDirs ?? hostFontDirs()).map((dir) => resolve(dir)),
  };
}

/** This thread's door to a native pool. It turns calls away whole, so that none fails halfway for want of room. */
export class Pool {
  readonly handle: PoolHandle;
  #engines = 0;
  #calls = 0;
  #bytes = 0;

  private constructor(readonly settings: Settings) {
    this.handle = addon.connect({ ...settings, workerPath: addon.workerPath });
  }

  static join(options: EngineOptions): Pool {
    const settings = toSettings(options);
    const key = JSON.stringify(settings);
    const pool = pools.get(key)?.deref() ?? new Pool(settings);
    pools.set(key, new WeakRef(pool));
    pool.#engines++;
    return pool;
  }

  leave(): void {
    if (--this.#engines === 0) addon.retireIdleWorkers(this.handle);
  }

  admitCall(): void {
    const { workers, maxQueued } = this.settings;
    if (this.#calls >= workers + maxQueued) {
      throw new PdfError("overloaded", `The PDF queue is full: ${maxQueued} calls are waiting (maxQueued)`);
    }
    this.#calls++;
  }

  /** A PDF that is alone in the queue is always let in. */
  admitBytes(bytes: number): void {
    const { maxQueuedMb } = this.settings;
    if (this.#bytes > 0 && this.#bytes + bytes > maxQueuedMb * mebibyte) {
      throw new PdfError("overloaded", `The PDF queue is full: it may hold ${maxQueuedMb} MB (maxQueuedMb)`);
    }
    this.#bytes += bytes;
  }

  releaseCall(bytes: number): void {
    this.#calls--;
    this.#bytes -= bytes;
  }
}
