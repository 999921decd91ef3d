import type Sax from "sax";
import { requireFromPackage } from "../../package-root.js";
import type { FormField, XfaData } from "../runtime/replies.js";

const pathDepth = 4;
const longestName = 80;

/** Each filled element, named by the end of its path. */
function filledElements(xml: string): { name: string; value: string }[] {
  // Few PDFs need the parser, and page.text() cannot wait for an import().
  const sax: typeof Sax = requireFromPackage("sax");
  const parser = sax.parser(true);
  const filled: { name: string; value: string }[] = [];
  const path: string[] = [];
  let value = "";
  const flush = () => {
    // xfa:data and the form's root element name nothing.
    const name = path.slice(Math.max(Math.min(2, path.length - 1), path.length - pathDepth)).join(".");
    if (value.trim() && path[0] === "xfa:data") filled.push({ name, value: value.trim() });
    value = "";
  };
  parser.onopentag = ({ name }) => {
    flush();
    path.push(name.slice(0, longestName));
  };
  parser.onclosetag = () => {
    flush();
    path.pop();
  };
  parser.ontext = parser.oncdata = (piece) => {
    value += piece;
  };
  parser.onerror = (error) => {
    throw error;
  };
  try {
    parser.write(xml);
  } catch {
    filled.push({ name: "Not read", value: "the rest of the form's data is malformed" });
  }
  return filled;
}

/** A static form repeats its data in ordinary fields, or should: only what this page's fields lack is listed. */
export function xfaLines({ bytes, cut, dynamic }: XfaData, fields: readonly FormField[]): string[] {
  const shown = new Set(dynamic ? [] : ["0", "Off", ...fields.flatMap(({ values }) => values)]);
  const lines = filledElements(Buffer.from(bytes, "latin1").toString())
    .filter(({ value }) => !shown.has(value))
    .map(({ name, value }) => `${name}: ${value}`);
  return cut ? [...lines, "Not read: the form's data beyond its first megabyte"] : lines;
}
