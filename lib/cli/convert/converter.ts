import { join } from "node:path";
import type { Box, ChunkOptions, PdfDocument, PdfEngine } from "../../engine/types.js";
import { describeError } from "../output.js";
import type { Format } from "./formats.js";
import { figureLink, type Input } from "./plan.js";
import type { ProgressBar } from "./progress.js";
import type { Staging } from "./staging.js";
import { PageTally } from "./tally.js";

type ConverterSettings = {
  engine: PdfEngine;
  format: Format;
  options: ChunkOptions;
  withFigures: boolean;
  isQuiet: boolean;
  staging: Staging;
  progress: ProgressBar;
};

const figureDpi = 150;
/** A poster's figure is drawn less sharply. */
const maxFigurePixels = 4_000_000;

/** Converts files, and counts what became of them. A file that fails is reported, and leaves nothing behind. */
export class Converter {
  readonly totals = { converted: 0, failed: 0, pages: 0, failedPages: 0, unreadPages: 0 };

  constructor(private readonly settings: ConverterSettings) {}

  async convert(input: Input): Promise<void> {
    const { engine, options, progress, isQuiet } = this.settings;
    let share = 0;
    try {
      using document = await engine.open(input.path, options);
      const { pageCount } = document;
      let reached = 0;
      const tally = new PageTally((page) => {
        progress.advance(page - reached, page / pageCount - share);
        [reached, share] = [page, page / pageCount];
      });
      await this.#write(input, document, tally);
      this.totals.converted++;
      this.totals.pages += pageCount;
      this.totals.failedPages += tally.failedPages;
      this.totals.unreadPages += tally.unreadPages;
      if (!isQuiet || tally.failedPages > 0) for (const note of tally.notes()) progress.note(`${input.path}: ${note}`);
    } catch (error) {
      this.fail(input.path, error as Error);
    }
    progress.finishFile();
    progress.advance(0, 1 - share);
  }

  fail(path: string, error: Error): void {
    this.totals.failed++;
    const message = describeError(error);
    this.settings.progress.note(message.includes(path) ? message : `${path}: ${message}`);
  }

  async #write({ path, name }: Input, document: PdfDocument, tally: PageTally): Promise<void> {
    const { format, options, staging, withFigures } = this.settings;
    /** By their names. The document's own file comes last, so that its links never lead nowhere. */
    const staged = new Map<string, string>();
    const saveFigure = async (page: number, number: number, region: Box) => {
      const file = `page-${page}-${number}.png`;
      const scale = Math.min(figureDpi / 72, Math.sqrt(maxFigurePixels / (region.width * region.height)));
      const png = await document.page(page).png({ region, scale, forms: true });
      staged.set(join(`${name}.figures`, file), await staging.write([png]));
      return figureLink(name, file);
    };
    try {
      const text = format.write({ path, document, options, tally, saveFigure: withFigures ? saveFigure : undefined });
      staged.set(name + format.ending, await staging.write(text));
      for (const [target, file] of staged) await staging.publish(file, target);
    } catch (error) {
      for (const file of staged.values()) await staging.discard(file);
      throw error;
    }
  }
}
