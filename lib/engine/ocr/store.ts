/** Keeps what OCR read of one PDF. A `Map` will do. The keys name a page and the models that it was read with. */
export type OcrStore = { get(key: string): string | undefined; set(key: string, json: string): void };

/** About a thousand dense pages. */
const maxChars = 64e6;

/** An open document's own store. Once full it takes no more: a search in page order would never meet the latest. */
export class DocumentOcrStore implements OcrStore {
  readonly #replies = new Map<string, string>();
  #chars = 0;

  get(key: string): string | undefined {
    return this.#replies.get(key);
  }

  set(key: string, json: string): void {
    if (this.#replies.has(key) || this.#chars + json.length > maxChars) return;
    this.#replies.set(key, json);
    this.#chars += json.length;
  }
}
