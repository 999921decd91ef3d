import type { Steps } from "../runtime/pace.js";
import type { MarkedText } from "./marked-text.js";
import { plainPieces } from "./notation.js";
import type { PageNote } from "./notes.js";
import { joinPieces, type Pieces, type WrittenText } from "./pieces.js";

type PlainPage = { body: MarkedText; notes: readonly PageNote[] };

/** The page's own text, then its form values and annotations. */
export function* writePlainText(page: PlainPage): Steps<WrittenText> {
  if (page.notes.length > 0) return yield* joinPieces(pagePieces(page));
  return page.body.runs?.length ? yield* joinPieces(plainPieces(page.body)) : { text: page.body.text };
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
