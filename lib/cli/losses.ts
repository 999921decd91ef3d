import { unreadReason } from "../engine/pages/judgement.js";
import { formatPages } from "../engine/pages/ranges.js";
import type { ExtractedPage, Extraction, OmissionReason } from "../engine/types.js";

const named = (pages: string) => `${/\D/.test(pages) ? "Pages" : "Page"} ${pages}`;
const readOn = (pages: string, flag: string) => `Read on with --pages ${pages}, or raise ${flag}.`;

const omissions: Record<OmissionReason, (pages: string) => string> = {
  max_pages: (pages) => `not read, because of the page limit. ${readOn(pages, "--max-pages")}`,
  max_text_chars: (pages) => `text cut or left out at the character limit. ${readOn(pages, "--max-text-chars")}`,
  pixel_budget: (pages) => `no image, because of the pixel limit. ${readOn(pages, "--max-pixels or lower --dpi")}`,
  page_error: () => "could not be read.",
  context_window: () => "left out, because the model's context is full.",
  model_lacks_vision: () => "no image, because the model takes only text.",
};

const gaps: [applies: (page: ExtractedPage, fileHasText: boolean) => boolean, problem: string][] = [
  [(page) => unreadReason(page) === "scan", "scanned or drawn, so the text lacks what is shown"],
  [(page) => unreadReason(page) === "garbled", "the text is garbled, so it is not what the page shows"],
  [
    // In a file with hardly any text, the engine asks for an image of every page, even one that holds only a title.
    (page, fileHasText) => fileHasText && page.needsImage === "little_text" && !page.blank && !unreadReason(page),
    "there is little text, and what is drawn is not in it",
  ],
  [
    ({ needsImage }) => needsImage === "marks",
    "something among the text, such as a signature or a stamp, is not in it",
  ],
];

type Circumstances = { imagesDelivered: boolean; usedOcr: boolean; minTextChars: number };

/** A line for each thing that the output lacks, with the flags that get it. */
export function describeLosses(
  result: Extraction,
  { imagesDelivered, usedOcr, minTextChars }: Circumstances,
): string[] {
  const lines = [...(result.notices ?? [])];
  for (const { pages, reason } of result.omitted) lines.push(`${named(pages)}: ${omissions[reason](pages)}`);

  const hiding = formatPages(result.pages.filter(({ hidden }) => hidden?.length).map(({ page }) => page));
  if (hiding) lines.push(`${named(hiding)}: the text has hidden words, which a reader of the page cannot see.`);

  const rendered = new Set(result.images.map(({ page }) => page));
  if (rendered.size > 0 && !imagesDelivered) {
    lines.push(`${named(formatPages([...rendered]))}: plain output holds no images. Add --output-dir <dir> or --json.`);
  }
  // Where images were made, the pages without one are among the omissions above.
  if (rendered.size > 0) return lines;
  const fileHasText = result.text.trim().length >= minTextChars;
  // The notices tell what became of the pages that OCR went through.
  const withoutOcr = result.pages.filter(({ ocr, ocrUnread }) => !ocr && !ocrUnread);
  const advice = usedOcr ? "For images, use" : "Use --ocr, or for images";
  for (const [applies, problem] of gaps) {
    const pages = formatPages(withoutOcr.filter((page) => applies(page, fileHasText)).map(({ page }) => page));
    if (pages) lines.push(`${named(pages)}: ${problem}. ${advice} --mode auto --pages ${pages} --output-dir <dir>.`);
  }
  return lines;
}
