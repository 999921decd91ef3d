import { createPdfOutlineTool } from "./outline-tool.js";
import { createPdfReadTool } from "./read-tool.js";
import type { AnyPdfTool, ReaderToolOptions } from "./reader-types.js";
import { createPdfSearchTool } from "./search-tool.js";

/** `pdf_read`, `pdf_search` and `pdf_outline`, for a program that passes on whatever arguments its model sends. */
export const createReaderTools = (options: ReaderToolOptions = {}): AnyPdfTool[] => [
  createPdfReadTool(options),
  createPdfSearchTool(options),
  createPdfOutlineTool(options),
];
