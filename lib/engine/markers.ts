// Noncharacters that workers put in text to carry facts this far. native/text/glyph.h makes sure no PDF can.

/** Stands for a hyphen at the end of a line, and the line break after it. */
export const lineEndHyphen = "\ufffe";
export const hiddenStart = "\ufdd0";
export const hiddenEnd = "\ufdd1";
