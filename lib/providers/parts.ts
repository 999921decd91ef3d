// What the APIs share in writing a request and reading how its reply ended.
import type { ImagePart, ModelReply, Part, PdfPart, Round } from "./types.js";

export const mimeTypeOf = (part: ImagePart | PdfPart) =>
  part.type === "pdf" ? "application/pdf" : (part.mimeType ?? "image/png");

export const textIn = (parts: Part[]) => parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");

/** Most APIs take only text as a tool's result, so its images follow in a message of the user's. */
export const imagesAfter = ({ results }: Round): Part[] =>
  results.flatMap(({ parts }, index) =>
    parts
      .filter((part) => part.type === "image")
      .flatMap((image): Part[] => [{ type: "text", text: `⟦Result ${index + 1}: page ${image.page}⟧` }, image]),
  );

export const bearer = (key: string) => ({ authorization: `Bearer ${key}` });

const finished = /^(stop|stop_sequence|end_turn|eos|eos_token|completed|tool_calls|tool_use|function_call)$/i;
const atOutputLimit = /^(length|max_tokens|max_output_tokens)$/i;
const refused = /^(refusal|content_filter)$|SAFETY|RECITATION|BLOCKLIST|PROHIBITED_CONTENT|SPII|LANGUAGE/;

/** Only a reason that is known to mean so counts as complete. */
export function endingOf(reason: string): Pick<ModelReply, "ending" | "reason"> {
  if (finished.test(reason)) return { ending: "complete" };
  if (atOutputLimit.test(reason)) return { ending: "truncated" };
  return { ending: refused.test(reason) ? "refused" : "truncated", reason: String(reason) };
}
