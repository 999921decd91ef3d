// What native/binding/tasks.cc reads. Pages count from 1.

import type { OcrTask } from "../ocr/task.js";
import type { RenderTask } from "../render/task.js";

/** What to find out about a page besides its text. */
export type ReadOptions = {
  /** Hidden text, and the measures by which the page is judged. */
  inspect: boolean;
  /** A page with less text than this is inspected in any case, since it may be a scan. */
  inspectBelowChars: number;
  layout: boolean;
  wordBoxes: boolean;
};

export type ReadTask = { operation: "read"; page: number } & ReadOptions;

export type Task =
  | { operation: "open" }
  | { operation: "outline" }
  | { operation: "measure"; page: number }
  | ReadTask
  | RenderTask
  | OcrTask;

export function readTask(page: number, options: Partial<ReadOptions> = {}): ReadTask {
  const { inspect = false, inspectBelowChars = 0, layout = false, wordBoxes = false } = options;
  return { operation: "read", page, inspect, inspectBelowChars, layout, wordBoxes };
}
