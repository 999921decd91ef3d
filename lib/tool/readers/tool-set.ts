import { createPdfOutlineTool } from "./pdf-outline.js";
import { createPdfReadTool } from "./pdf-read.js";
import { createPdfSearchTool } from "./pdf-search.js";
import type { AnyPdfTool, ReaderToolOptions } from "./types.js";

/** `pdf_read`, `pdf_search` and `pdf_outline`, for a program that passes on whatever arguments its model sends. */
export const createReaderTools = (options: ReaderToolOptions = {}): AnyPdfTool[] => [
  createPdfReadTool(options),
  createPdfSearchTool(options),
  createPdfOutlineTool(options),
];
