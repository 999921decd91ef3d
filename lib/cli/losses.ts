import { formatPages } from "../engine/page-ranges.js";
import type { ExtractedPage, Extraction, OmissionReason } from "../engine/types.js";

const named = (pages: string) => `${/\D/.test(pages) ? "Pages" : "Page"} ${pages}`;
const readOn = (pages: string, flag: string) => `Read on with --pages ${pages}, or raise ${flag}.`;

const omissions: Record<OmissionReason, (pages: string) => string> = {
  max_pages: (pages) => `not read, because of the page limit. ${readOn(pages, "--max-pages")}`,
  max_text_chars: (pages) => `text cut or left out at the character limit. ${readOn(pages, "--max-text-chars")}`,
  pixel_budget: (pages) => `no image, because of the pixel limit. ${readOn(pages, "--max-pixels or lower --dpi")}`,
  page_error: () => "could not be read.",
  model_lacks_vision: () => "no image, because the model takes only text.",
};

/** A short page with nothing pictured, such as a title page, loses nothing in plain text. */
const isPicture = ({ needsImage, figure, text }: ExtractedPage) =>
  needsImage === "scan" || (needsImage === "little_text" && (figure || text.trim() === ""));

const gaps: [applies: (page: ExtractedPage) => boolean, problem: string][] = [
  [isPicture, "scanned or drawn, so the text lacks what is shown"],
  [
    ({ needsImage }) => needsImage === "garbled",
    "the text is garbled, because the fonts do not say what their letters are",
  ],
];

/** A line for each thing that the output lacks, with the flags that get it. */
export function describeLosses(result: Extraction, imagesDelivered: boolean): string[] {
  const lines = [...(result.notices ?? [])];
  for (const { pages, reason } of result.omitted) lines.push(`${named(pages)}: ${omissions[reason](pages)}`);

  const rendered = new Set(result.images.map(({ page }) => page));
  if (rendered.size > 0 && !imagesDelivered) {
    lines.push(`${named(formatPages([...rendered]))}: plain output holds no images. Add --output-dir <dir> or --json.`);
  }
  // Where images were made, the pages without one are among the omissions above.
  if (rendered.size > 0) return lines;
  for (const [applies, problem] of gaps) {
    const pages = formatPages(result.pages.filter(applies).map(({ page }) => page));
    if (pages)
      lines.push(`${named(pages)}: ${problem}. For images, use --mode auto --pages ${pages} --output-dir <dir>.`);
  }
  return lines;
}
