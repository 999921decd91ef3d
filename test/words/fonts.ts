import { type PdfWriter, utf16Hex } from "../support/pdf-writer.js";

const hex = (code: number) => code.toString(16).padStart(2, "0");

/** A /ToUnicode entry. The keys are the characters whose codes the content shows. */
export function toUnicode(writer: PdfWriter, meanings: Record<string, string>): string {
  const entries = Object.entries(meanings).map(
    ([shown, meant]) => `<${hex(shown.charCodeAt(0))}> <${utf16Hex(meant)}>`,
  );
  const ranges = "1 begincodespacerange <00> <ff> endcodespacerange";
  return `/ToUnicode ${writer.stream(`begincmap ${ranges} ${entries.length} beginbfchar ${entries.join(" ")} endbfchar endcmap`)}`;
}

/** Font /M: a built-in one, whose map says that some of its glyphs are other characters. */
export function misnamingFont(writer: PdfWriter, meanings: Record<string, string>, name = "Helvetica"): string {
  const encoding = name === "Helvetica" ? "/Encoding /WinAnsiEncoding" : "";
  return `/M << /Type /Font /Subtype /Type1 /BaseFont /${name} ${encoding} ${toUnicode(writer, meanings)} >>`;
}

/** A glyph that is one filled rectangle, in thousandths of an em. */
export type Block = { advance: number; ink: readonly [left: number, bottom: number, right: number, top: number] };

export const letterBlock: Block = { advance: 500, ink: [50, 0, 450, 700] };

/** Font /T, of Type 3, whose glyphs' names say nothing. It draws them `scale` times the size that it is set in. */
export function blockFont(writer: PdfWriter, glyphs: Record<string, Block>, scale = 1, entries = ""): string {
  const blocks = Object.entries(glyphs).map(([shown, block]) => ({ code: shown.charCodeAt(0), ...block }));
  const procedures = blocks.map(({ code, advance, ink }) => {
    const [left, bottom, right, top] = ink;
    const drawing = `${advance} 0 ${ink.join(" ")} d1 ${left} ${bottom} ${right - left} ${top - bottom} re f`;
    return `/g${code} ${writer.stream(drawing)}`;
  });
  const widths = Array.from({ length: 256 }, (_, code) => blocks.find((block) => block.code === code)?.advance ?? 0);
  const unit = (scale / 1000).toFixed(7);
  return (
    `/T << /Type /Font /Subtype /Type3 /FontBBox [0 0 0 0] /FontMatrix [${unit} 0 0 ${unit} 0 0] /FirstChar 0 /LastChar 255` +
    ` /Widths [${widths.join(" ")}] /CharProcs << ${procedures.join(" ")} >> ${entries}` +
    ` /Encoding << /Differences [${blocks.map(({ code }) => `${code} /g${code}`).join(" ")}] >> >>`
  );
}

export const blocksFor = (text: string) => Object.fromEntries([...text].map((shown) => [shown, letterBlock]));
