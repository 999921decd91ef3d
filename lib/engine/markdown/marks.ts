import { hiddenEnd, hiddenStart, lineEndHyphen } from "../text/markers.js";

/** A link in a block's text: its words, then its address. native/layout/page.h has the same marks. */
export const link = /\ufdd2([^\ufdd3]*)\ufdd3([^\ufdd4]*)\ufdd4/g;

/** The marks that stay in Markdown until `finishText` resolves them. Most then take no room. */
export const lateMarks = hiddenStart + hiddenEnd + lineEndHyphen;

const anyMark = new RegExp(`\ufdd3[^\ufdd4]*\ufdd4|[\ufdd2${lateMarks}]`, "g");

/** A block's words alone, on one line. */
export const bareText = (text: string) => text.replace(anyMark, "").replace(/\s+/g, " ");

/** Only a worker's blocks may carry links. */
export const withoutLinkMarks = (text: string) => text.replace(/[\ufdd2-\ufdd4]/g, "\ufffd");
