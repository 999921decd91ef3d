import t from "tap";
import { showText } from "../support/pdf-writer.js";
import { linesOf } from "./page-of.js";

const nested = (depth) => (writer) => {
  let page = { content: showText("Innermost"), resources: "" };
  for (let level = 0; level < depth; level++) {
    const form = writer.stream(page.content, `/Subtype /Form /BBox [0 0 612 792] /Resources << ${page.resources} >>`);
    page = { content: "/Inner Do", resources: `/XObject << /Inner ${form} >>` };
  }
  return page;
};

t.test("content is read as deep as PDFium goes, and what lies deeper is reported", async (t) => {
  t.same(await linesOf(nested(40)), ["Innermost"]);
  t.match(await linesOf(nested(41)), ["[Not read]", /nested more than 40 deep/]);
});
