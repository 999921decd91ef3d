import type Sax from "sax";
import { requireFromPackage } from "../../package-root.js";
import type { Steps } from "../runtime/pace.js";
import type { FormField, XfaData } from "../runtime/page-reply.js";

const pathDepth = 4;
const maxNameChars = 80;
/** Each line repeats its path, so a small file could expand a hundredfold. Real forms give some thousands. */
const maxListedChars = 1_000_000;
/** About a millisecond of parsing. */
const stepChars = 4096;

/** Reports each filled element, named by the end of its path. */
function createParser(onValue: (name: string, value: string) => void): Sax.SAXParser {
  // Few PDFs need the parser, and page.text() cannot wait for an import().
  const sax: typeof Sax = requireFromPackage("sax");
  const parser = sax.parser(true);
  const path: string[] = [];
  let value = "";
  const flush = () => {
    // xfa:data and the form's root element name nothing.
    const start = Math.max(Math.min(2, path.length - 1), path.length - pathDepth);
    if (value.trim() && path[0] === "xfa:data") onValue(path.slice(start).join("."), value.trim());
    value = "";
  };
  parser.onopentag = ({ name }) => {
    flush();
    path.push(name.slice(0, maxNameChars));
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
  return parser;
}

/** A static form repeats its data in ordinary fields, or should: only what this page's fields lack is listed. */
export function* xfaLines({ bytes, cut, dynamic }: XfaData, fields: readonly FormField[]): Steps<string[]> {
  const shown = new Set(dynamic ? [] : ["0", "Off", ...fields.flatMap(({ values }) => values)]);
  const xml = Buffer.from(bytes, "latin1").toString();
  const lines: string[] = [];
  let listedChars = 0;
  const parser = createParser((name, value) => {
    if (shown.has(value)) return;
    lines.push(`${name}: ${value}`);
    listedChars += name.length + value.length;
  });
  for (let start = 0; start < xml.length; start += stepChars) {
    if (listedChars > maxListedChars) return [...lines, "Not read: the form's data beyond a million characters"];
    try {
      parser.write(xml.slice(start, start + stepChars));
    } catch {
      lines.push("Not read: the rest of the form's data is malformed");
      break;
    }
    yield;
  }
  return cut ? [...lines, "Not read: the form's data beyond its first megabyte"] : lines;
}
