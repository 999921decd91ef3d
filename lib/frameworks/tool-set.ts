import { type AnyPdfTool, createPdfTool, createReaderTools, type ReaderToolOptions } from "../tool/index.js";

/** The three reading tools, and `pdf` if the options give it a model to ask. */
export function allTools(options: ReaderToolOptions): AnyPdfTool[] {
  const asking = createPdfTool(options);
  return [...createReaderTools(options), ...(asking ? [asking] : [])];
}

export type ToolContent = Awaited<ReturnType<AnyPdfTool["execute"]>>["content"];

/** The reply as one string, unless it has images. Many providers take nothing else from a tool. */
export function asOneText(content: ToolContent): string | undefined {
  const texts = content.flatMap((part) => (part.type === "text" ? part.text : []));
  return texts.length === content.length ? texts.join("\n") : undefined;
}
