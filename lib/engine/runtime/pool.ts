import { PdfError } from "../errors.js";
import { count, milliseconds, positiveCount } from "../numbers.js";
import type { EngineOptions } from "../types.js";
import { addon, type PoolHandle, type PoolSettings } from "./addon.js";
import { resolve } from "./built-ins.js";
import { hostFontDirs, usableCores } from "./host.js";

type Settings = PoolSettings & { maxQueued: number; maxQueuedMb: number; dedicated: boolean };

/** A call's place in the queue. */
export type QueueSlot = {
  /** Says how many bytes the call holds by now. A PDF that is alone in the queue is always let in. */
  hold(bytes: number): void;
  release(): void;
};

const mebibyte = 2 ** 20;
const maxWorkers = 1024;
const largestMemoryMb = 2 ** 30;

const pools = new Map<string, WeakRef<Pool>>();
const collected = new FinalizationRegistry<string>((key) => pools.get(key)?.deref() ?? pools.delete(key));
let cores: number | undefined;

function toSettings(options: EngineOptions): Settings {
  cores ??= usableCores();
  return {
    workers: Math.min(maxWorkers, positiveCount("workers", options.workers ?? cores)),
    timeoutMs: milliseconds("timeoutMs", options.timeoutMs ?? 30_000),
    idleTimeoutMs: milliseconds("idleTimeoutMs", options.idleTimeoutMs ?? 30_000),
    maxMemoryMb: Math.min(largestMemoryMb, positiveCount("maxMemoryMb", options.maxMemoryMb ?? 1024)),
    maxQueued: count("maxQueued", options.maxQueued ?? 4096),
    maxQueuedMb: positiveCount("maxQueuedMb", options.maxQueuedMb ?? 2048),
    fontDirs: (options.fontDirs ?? hostFontDirs()).map((dir) => resolve(dir)),
    dedicated: Boolean(options.dedicated),
  };
}

/** This thread's handle on a native pool. It turns calls away whole, so that none fails halfway for want of room. */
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
    const pool = settings.dedicated ? new Pool(settings) : Pool.#shared(settings);
    pool.#engines++;
    return pool;
  }

  static #shared(settings: Settings): Pool {
    const key = JSON.stringify(settings);
    let pool = pools.get(key)?.deref();
    if (!pool) {
      pool = new Pool(settings);
      pools.set(key, new WeakRef(pool));
      collected.register(pool, key);
    }
    return pool;
  }

  leave(): void {
    if (--this.#engines === 0) addon.retireIdleWorkers(this.handle);
  }

  admit(): QueueSlot {
    const { workers, maxQueued } = this.settings;
    if (this.#calls >= workers + maxQueued) {
      throw new PdfError("overloaded", `The PDF queue is full: ${maxQueued} calls are waiting (maxQueued)`);
    }
    this.#calls++;
    const { hold, release } = this.reserve();
    return {
      hold,
      release: () => {
        this.#calls--;
        release();
      },
    };
  }

  /** A share of the queue's bytes that counts as no call, for PDFs that are held between calls. */
  reserve(): QueueSlot {
    const { maxQueuedMb } = this.settings;
    let held = 0;
    return {
      hold: (bytes) => {
        const others = this.#bytes - held;
        if (others > 0 && others + bytes > maxQueuedMb * mebibyte) {
          throw new PdfError("overloaded", `The PDF queue is full: it may hold ${maxQueuedMb} MB (maxQueuedMb)`);
        }
        this.#bytes = others + bytes;
        held = bytes;
      },
      release: () => {
        this.#bytes -= held;
        held = 0;
      },
    };
  }
}
