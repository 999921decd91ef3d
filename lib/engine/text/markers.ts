// Noncharacters that workers put in text to carry facts this far. native/text/glyph.h makes sure no PDF can.

/** Stands for a hyphen at the end of a line, and the line break after it. */
export const lineEndHyphen = "\ufffe";
export const hiddenStart = "\ufdd0";
export const hiddenEnd = "\ufdd1";

export const anyMarker = new RegExp(`[${hiddenStart}${hiddenEnd}${lineEndHyphen}]`, "g");

/** Text from a PDF as one plain line, with no marker in it. */
export const oneLine = (text: string) =>
  text
    .replace(anyMarker, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
