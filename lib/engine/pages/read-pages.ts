import type { Call } from "../runtime/calls.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import { PageReader, type ReadPage, type ReadSettings } from "./batches.js";
import type { PageRange } from "./ranges.js";

/** Each page in turn, for a caller that knows that they all exist. Leaving the loop stops the reading. */
export async function* readPages(
  pdf: SharedPdf,
  ranges: readonly PageRange[],
  settings: ReadSettings,
  call: Call,
  onProgress?: (page: number) => void,
): AsyncGenerator<ReadPage, void, undefined> {
  const reader = new PageReader(pdf, ranges, settings, call);
  try {
    for (let batch = await reader.next(call); batch.length > 0; batch = await reader.next(call)) {
      onProgress?.((batch.at(-1) as ReadPage).page);
      yield* batch;
    }
  } finally {
    reader.close();
  }
}
