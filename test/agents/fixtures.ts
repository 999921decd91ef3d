import { mark, pagesPdf, prose, textPage } from "../support/documents.js";
import { PdfWriter, showLines, unicode } from "../support/pdf-writer.js";

type Bookmark = [title: string, page?: number, children?: Bookmark[]];

/** Text pages, the first two printed as i and ii, with bookmarks. */
export function bookmarkedPdf(pageCount: number, bookmarks: Bookmark[]) {
  const writer = new PdfWriter();
  const pages = Array.from({ length: pageCount }, (_, index) => writer.page(textPage(index + 1)));
  const addLevel = (items: Bookmark[], parent: string): string => {
    const references = items.map(() => writer.add(""));
    items.forEach(([title, page, children], index) => {
      const own = references[index] as string;
      const entries = [
        `/Title ${unicode(title)} /Parent ${parent}`,
        page && `/Dest [${pages[page - 1]} /Fit]`,
        references[index + 1] && `/Next ${references[index + 1]}`,
        children && addLevel(children, own),
      ];
      writer.set(own, `<< ${entries.filter(Boolean).join(" ")} >>`);
    });
    return `/First ${references[0]} /Last ${references.at(-1)}`;
  };
  const root = writer.add("");
  writer.set(root, `<< /Type /Outlines ${addLevel(bookmarks, root)} >>`);
  return writer.finish({ catalog: `/Outlines ${root} /PageLabels << /Nums [0 << /S /r >> 2 << /S /D >>] >>` });
}

export const manualPdf = () =>
  bookmarkedPdf(6, [["Preface", 2], ["Harbour\r\nfees ", 3, [["Café", 4, [["請求書", 5]]]]], ["Elsewhere"]]);

/** The page tree names an object that is no page in the place of one page. */
export function withBrokenPage(pdf: Buffer, page: number) {
  const text = pdf.toString("latin1").replace(/(?<=\/Kids \[)[^\]]+/, (kids) => {
    const references = kids.match(/\d+ 0 R/g) ?? [];
    return references.map((one, index) => (index === page - 1 ? one.replace(/\d/g, "0") : one)).join(" ");
  });
  return Buffer.from(text, "latin1");
}

/** Each page has its mark, then numbered lines of about 95 characters. */
export function densePdf(pageCount: number, lineCount: number) {
  const lines = prose(lineCount).map((line, index) => `L${index + 1} ${line}`);
  const size = [612, 100 + lineCount * 15] as const;
  const page = (number: number) => ({ size, content: showLines([mark(number), ...lines], 50, size[1] - 50) });
  return pagesPdf(...Array.from({ length: pageCount }, (_, index) => page(index + 1)));
}
