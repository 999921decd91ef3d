// Text that has been streamed cannot be taken back.
const restartNotice = "\n\n[That answer failed. Starting again.]\n\n";
const readOnNotice = "\n\n[The model went on reading. Starting again.]\n\n";

/** The caller's `onText`, across every try of a call. */
export class AnswerStream {
  /** What goes before the next reply, once one has been heard. */
  #notice?: string;

  constructor(private readonly onText: (text: string) => void) {}

  /** For one reply. Its leading white space is left out, as in the result, so that an empty reply streams nothing. */
  begin(): (text: string) => void {
    let hasBegun = false;
    return (text) => {
      const piece = hasBegun ? text : text.trimStart();
      if (!piece) return;
      if (!hasBegun && this.#notice) this.onText(this.#notice);
      hasBegun = true;
      this.#notice = restartNotice;
      this.onText(piece);
    };
  }

  /** For a reply that may end in tool calls. Its first `heldChars` wait until it is known to be the answer. */
  beginHeld(heldChars: number): { write(text: string): void; end(isAnswer: boolean): void } {
    const write = this.begin();
    const held: string[] = [];
    let chars = 0;
    const release = () => {
      for (const piece of held.splice(0)) write(piece);
    };
    return {
      write(text) {
        if (text) held.push(text);
        chars += text.length;
        if (chars > heldChars) release();
      },
      end: (isAnswer) => {
        if (isAnswer) release();
        else if (chars > heldChars) this.#notice = readOnNotice;
      },
    };
  }
}
