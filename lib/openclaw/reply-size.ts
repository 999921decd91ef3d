// OpenClaw cuts a tool's reply at 16,000 characters, unless the model's context is large. Reading on from a reply that
// it has cut would skip text.
import { type AnyPdfTool, createReaderTools, type PdfToolOptions } from "../tool/index.js";

const defaultMaxReplyChars = 14_000;
/** From our limit to the host's. A few wide characters need not cost a second reply. */
const slackChars = 2000;

/** The host counts each of these as four characters, and rare ones as more. */
const wideCharacter = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\uff01-\uffee]/gu;
const wideWeight = 4;

function hostLength({ content }: Awaited<ReturnType<AnyPdfTool["execute"]>>): number {
  const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
  return text.length + (text.match(wideCharacter)?.length ?? 0) * (wideWeight - 1);
}

/** The three tools. Each makes its reply again, shorter, if the host would count it as too long. */
export function fittedReaderTools(options: PdfToolOptions, maxReplyChars = defaultMaxReplyChars): AnyPdfTool[] {
  const shorter = createReaderTools({ ...options, maxReplyChars: maxReplyChars / wideWeight });
  return createReaderTools({ ...options, maxReplyChars }).map((tool, index) => ({
    ...tool,
    async execute(args, callOptions) {
      const result = await tool.execute(args, callOptions);
      const fits = hostLength(result) <= maxReplyChars + slackChars;
      return fits ? result : (shorter[index] as AnyPdfTool).execute(args, callOptions);
    },
  }));
}
