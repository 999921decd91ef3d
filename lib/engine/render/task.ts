// What native/binding/tasks.cc reads, and native/worker/render_task.cc answers.
import type { Box } from "../types.js";

/** In pixels: the image is the part at `left` and `top` of the turned page, were that drawn at the page's size. */
export type Viewport = {
  width: number;
  height: number;
  left: number;
  top: number;
  pageWidth: number;
  pageHeight: number;
};

export type RenderTask = Viewport & {
  operation: "render";
  page: number;
  quarterTurns: number;
  output: "rgba" | "png" | "storedPng";
  transparent: boolean;
  forms: boolean;
  /** Above 0, margins are cropped and the rest drawn at up to this scale, within width x height pixels. */
  trimmedScale: number;
  maxDimension: number;
  /** Above 0, a PNG that is larger gives way to a JPEG, if that is smaller. It may still be over. */
  maxBytes: number;
};

export type RenderReply = {
  width: number;
  height: number;
  /** What the image shows of the turned page, as fractions of it. */
  shown: Box;
  jpeg?: true;
  missingGlyphs?: true;
  data: Uint8Array;
};
