import type { Pool } from "../runtime/pool.js";
import type { PdfInput } from "../types.js";

/**
 * An input that the tools load themselves, once the queue has admitted the call. `load` counts the bytes against the
 * pool's limit, since the tools hold them for longer than one engine call.
 */
export class DeferredInput {
  constructor(readonly load: (pool: Pool) => Promise<Uint8Array>) {}

  /** The public type leaves this kind of input out. */
  get asInput(): PdfInput {
    return this as unknown as PdfInput;
  }
}
