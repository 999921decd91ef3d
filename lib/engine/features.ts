// The half of the engine that plain text and images do without. load-features.ts loads it at its first use.

export { readChunks } from "./chunks/chunks.js";
export { writeMarkdown } from "./markdown/writer.js";
export { outline } from "./search/outline.js";
export { search } from "./search/search.js";
export { addStructure } from "./structure/analysis.js";
export { toPublicBlocks } from "./structure/public-blocks.js";
