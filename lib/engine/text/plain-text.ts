import type { Steps } from "../runtime/pace.js";
import type { MarkedText } from "./marked-text.js";
import { plainPieces } from "./notation.js";
import type { PageNote } from "./notes.js";
import { joinPieces, type Pieces, type WrittenText } from "./pieces.js";

type PlainPage = { body: MarkedText; notes: readonly PageNote[] };

/** The page's own text, then its form values and annotations. */
export function* writePlainText(page: PlainPage): Steps<WrittenText> {
  const isBare = page.notes.length === 0 && !page.body.runs?.length;
  return isBare ? { text: page.body.text } : yield* joinPieces(pagePieces(page));
}

function* pagePieces({ body, notes }: PlainPage): Pieces {
  yield* plainPieces(body);
  for (const [index, { title, lines }] of notes.entries()) {
    yield `${index > 0 || body.text ? "\r\n" : ""}[${title}]`;
    for (const line of lines) {
      yield "\r\n";
      yield* plainPieces(line);
    }
  }
}
