import { createRequire } from "node:module";
import type Sax from "sax";

/** One `path: value` line for each filled element of an XFA form's `datasets`. */
export function xfaValues(xml: string): string[] {
  // Few PDFs need the parser, and page.text() cannot wait for an import().
  const sax: typeof Sax = createRequire(import.meta.url)("sax");
  const parser = sax.parser(true);
  const lines: string[] = [];
  const path: string[] = [];
  let dataDepth = 0;
  let text = "";
  const flush = () => {
    // The form's root element names nothing.
    const name = path.slice(Math.max(Math.min(dataDepth + 1, path.length - 1), path.length - 4)).join(".");
    if (dataDepth > 0 && text.trim()) lines.push(`${name}: ${text}`);
    text = "";
  };
  parser.onopentag = ({ name }) => {
    flush();
    if (path.push(name) && dataDepth === 0 && /:data$/.test(name)) dataDepth = path.length;
  };
  parser.onclosetag = () => {
    flush();
    if (path.length === dataDepth) dataDepth = 0;
    path.pop();
  };
  parser.ontext = parser.oncdata = (piece) => {
    text += piece;
  };
  parser.onerror = () => parser.resume();
  parser.write(xml);
  return lines;
}
