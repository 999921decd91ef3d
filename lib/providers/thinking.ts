// Servers without a reasoning parser leave a model's thoughts in its text, as <think>…</think> before the answer.

const opening = /^\s*<(think|thinking)>/;
/** Some chat templates write the opening tag themselves, so that the reply has only the closing one. */
const loneClosing = /^<\/think>\s*$/m;

export function withoutThinking(text: string): string {
  const tag = opening.exec(text)?.[1];
  const closing = tag ? new RegExp(`</${tag}>`).exec(text) : loneClosing.exec(text);
  if (!closing) return tag ? "" : text;
  const isQuoted = !tag && text.lastIndexOf("<think>", closing.index) >= 0;
  return isQuoted ? text : text.slice(closing.index + closing[0].length);
}

/** Takes the thoughts out of a stream. Those with no opening tag cannot be told from an answer in time. */
export class ThinkingFilter {
  #held = "";
  #closing?: string;
  #isAnswering = false;

  /** Returns the text that is now known to be the answer's. */
  write(piece: string): string {
    if (this.#isAnswering) return piece;
    this.#held = (this.#held + piece).trimStart();
    const tag = this.#closing ? undefined : opening.exec(this.#held)?.[1];
    if (tag) this.#closing = `</${tag}>`;
    if (!this.#closing) return "<thinking>".startsWith(this.#held) ? "" : this.#release(0);
    const end = this.#held.indexOf(this.#closing);
    if (end >= 0) return this.#release(end + this.#closing.length);
    this.#held = this.#held.slice(-this.#closing.length);
    return "";
  }

  end(): string {
    return this.#isAnswering || this.#closing ? "" : this.#release(0);
  }

  #release(start: number): string {
    this.#isAnswering = true;
    return this.#held.slice(start);
  }
}
