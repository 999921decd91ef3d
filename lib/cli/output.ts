import { PdfError } from "../engine/errors.js";

// A reader that has had enough, as `head` does, ends the program quietly. Windows may call that EOF. Any other failure
// lost output.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE" || error.code === "EOF") process.exit();
  writeNote(`Cannot write the output: ${error.message}`);
  process.exit(1);
});
// With nobody to read notes, the result can still be written.
process.stderr.on("error", () => {});

/** Text that a terminal shows and does not obey: control characters, but for line breaks and tabs, become U+FFFD. */
function terminalText(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

/** Writes to stdout: byte for byte into a pipe or file, and without control sequences to a terminal. */
export function writeText(text: string): void {
  process.stdout.write(process.stdout.isTTY ? terminalText(text) : text);
}

/** With its line ended, unless it is empty. */
export const asLine = (text: string) => (text === "" || text.endsWith("\n") ? text : `${text}\n`);

export function writeLine(text: string): void {
  writeText(asLine(text));
}

export function writeJson(value: unknown): void {
  writeLine(JSON.stringify(value, null, 2));
}

/** One line on stderr, which is for people and so never carries control sequences. */
export function writeNote(text: string): void {
  process.stderr.write(`${terminalText(text)}\n`);
}

export const describeError = (error: Error) => (error instanceof PdfError ? error.describe() : error.message);
