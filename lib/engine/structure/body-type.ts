import type { LaidOutPage } from "./blocks.js";

/** The type that most of a document's text is set in, as far as it has been read. */
export class BodyType {
  /** By size in half points, which bounds it. */
  readonly #characters = new Map<number, number>();
  #boldLead = 0;
  size = 0;

  get isBold(): boolean {
    return this.#boldLead > 0;
  }

  add(pages: readonly LaidOutPage[]): void {
    for (const { blocks } of pages) {
      for (const block of blocks) {
        if (block.kind === "table" || block.kind === "code") continue;
        const size = Math.min(200, Math.round(block.size * 2) / 2);
        this.#characters.set(size, (this.#characters.get(size) ?? 0) + block.text.length);
        this.#boldLead += block.bold ? block.text.length : -2 * block.text.length;
      }
    }
    // Notes and references can outweigh the body, so a larger size wins with half as much text.
    const most = Math.max(...this.#characters.values());
    const common = [...this.#characters].filter(([, count]) => count === most || count > Math.max(most / 2, 500));
    this.size = Math.max(0, ...common.map(([size]) => size));
  }
}
