// What native/binding/tasks.cc reads, and native/worker/render_task.cc answers.

export type RenderTask = {
  operation: "render";
  page: number;
  width: number;
  height: number;
  quarterTurns: number;
  output: "rgba" | "png" | "storedPng";
  transparent: boolean;
  forms: boolean;
  /** Above 0, margins are cropped and the rest drawn at up to this scale, within width x height pixels. */
  trimmedScale: number;
  maxDimension: number;
};

export type RenderReply = { width: number; height: number; missingGlyphs?: true; data: Uint8Array };
