import { SingleBar } from "cli-progress";
import { writeNote } from "../output.js";

const steps = 1000;

/** A bar on stderr, if that is a terminal. Each file has an equal share, since page counts are not known ahead. */
export class ProgressBar {
  readonly #bar = new SingleBar({
    format: "{bar} {percentage}%  {files} of {fileCount} files, {pages} pages",
    barCompleteChar: "█",
    barIncompleteChar: "░",
    barsize: 30,
    clearOnComplete: true,
    // Otherwise it turns the terminal's wrapping off, and Ctrl-C would leave it so.
    linewrap: true,
  });
  #filesDone = 0;
  #share = 0;
  #pages = 0;

  constructor(
    private readonly fileCount: number,
    isQuiet: boolean,
  ) {
    if (!isQuiet) this.#bar.start(steps, 0, this.#facts());
  }

  /** `share` is of one file, from 0 to 1. */
  advance(pages: number, share: number): void {
    this.#pages += pages;
    this.#share += share;
    this.#bar.update((steps * this.#share) / this.fileCount, this.#facts());
  }

  finishFile(): void {
    this.#filesDone++;
  }

  /** Writes a line above the bar. */
  note(text: string): void {
    const isShown = this.#bar.isActive;
    this.#bar.stop();
    writeNote(text);
    if (isShown) this.#bar.start(steps, (steps * this.#share) / this.fileCount, this.#facts());
  }

  stop(): void {
    this.#bar.stop();
  }

  #facts() {
    return { files: this.#filesDone, fileCount: this.fileCount, pages: this.#pages };
  }
}
