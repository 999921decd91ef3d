import { openPdf } from "pdf-pincer";
import t from "tap";
import { fileOf } from "../fidelity/page-of.js";
import { pagesPdf, prose } from "../support/documents.js";
import { showLines, showText } from "../support/pdf-writer.js";
import { body, extractMarkdown, headingsOf, markdownOf } from "./pages.js";

t.test("headings get levels from their type and their numbers", async (t) => {
  const sections = [
    ["Harbour Rules", 22, "F2"],
    ["1 Cargo", 14, "F2"],
    ["1.1 Weighing", 11, "F2"],
    ["1.1.1 Scales", 11, "F3"],
    ["2 Fees", 14, "F2"],
    ["Late payers", 11, "F2"],
    ["Figure 1: The quay", 11, "F2"],
    ["Pay before you sail.", 11, "F2"],
  ];
  const content = sections.map(
    ([text, size, font], n) => showText(text, 72, 740 - 85 * n, size, font) + body(716 - 85 * n),
  );
  t.strictSame(headingsOf(await markdownOf(content.join(""))), [
    "# Harbour Rules",
    "## 1 Cargo",
    "### 1.1 Weighing",
    "#### 1.1.1 Scales",
    "## 2 Fees",
    "### Late payers",
  ]);
});

t.test("the outline and the structure tree name headings that look like any other line", async (t) => {
  const headingsIn = async (build) => headingsOf((await extractMarkdown(fileOf(build))).text);
  const content = `/H3 << /MCID 0 >> BDC ${showText("Night watch")} EMC ${body(690)}`;
  t.strictSame(await headingsIn(() => ({ content })), []);
  const outlined = (writer) => {
    const item = writer.add("<< /Title (Night Watch) /Dest [0 /Fit] >>");
    return { content, catalog: `/Outlines ${writer.add(`<< /First ${item} /Last ${item} >>`)}` };
  };
  t.strictSame(await headingsIn(outlined), ["# Night watch"]);
  const tagged = (writer) => {
    const root = writer.add("");
    const heading = writer.add("");
    // The page's content and then the page are the next two objects.
    const page = `${Number.parseInt(heading, 10) + 2} 0 R`;
    writer.set(heading, `<< /Type /StructElem /S /H3 /P ${root} /Pg ${page} /K 0 >>`);
    writer.set(root, `<< /Type /StructTreeRoot /K [${heading}] /ParentTree << /Nums [0 [${heading}]] >> >>`);
    return { content, entries: "/StructParents 0", catalog: `/StructTreeRoot ${root} /MarkInfo << /Marked true >>` };
  };
  t.strictSame(await headingsIn(tagged), ["### Night watch"]);
});

t.test("a paper's authors are no headings, and its abstract has one", async (t) => {
  const content =
    showText("Counting Crates", 200, 740, 20) +
    showText("The Harbour Office", 210, 705, 14) +
    showLines([`Abstract. ${prose(1)}`, ...prose(3, 1)], 72, 670);
  t.strictSame(headingsOf(await markdownOf(content)), ["# Counting Crates", "## Abstract"]);
});

t.test("wrapped lines are joined, and lines that end early are not", async (t) => {
  const wrapped = showLines([
    "The warden of the harbour has signed a long and very inter-",
    "national agreement on the weighing of grain, of timber and",
    "of salt.",
  ]);
  t.equal(
    await markdownOf(wrapped + showLines(["Gull Lane 4", "Aldham"], 72, 650)),
    "The warden of the harbour has signed a long and very international agreement on the weighing of grain, of timber and of salt.\n\nGull Lane 4\nAldham",
  );
});

t.test("lists keep their numbers and their nesting", async (t) => {
  const items = [
    ["1. Unload", 72],
    ["\x95 Grain", 92],
    ["\x95 Salt", 92],
    ["2. Weigh", 72],
    ["(a) Twice", 92],
  ];
  const content = items.map(([text, x], n) => showText(text, x, 700 - 15 * n)).join("");
  t.equal(await markdownOf(content), "1. Unload\n   - Grain\n   - Salt\n2. Weigh\n   - (a) Twice");
});

t.test("code keeps its shape, inside a fence that it cannot close", async (t) => {
  const lines = [
    ["if (a < b) {", 0],
    ["print(`*`);", 2],
    ["```", 0],
  ];
  const code = lines.map(([text, indent], n) => showText(text, 72 + 6 * indent, 640 - 12 * n, 10, "F4")).join("");
  t.match(await markdownOf(body(700) + code), "gate.\n\n````\nif (a < b) {\n  print(`*`);\n```\n````");
  t.notMatch(
    await markdownOf(
      prose(4)
        .map((line, n) => showText(line, 40, 700 - 12 * n, 9, "F4"))
        .join(""),
    ),
    "```",
    "typewritten prose",
  );
});

t.test("links have their targets", async (t) => {
  const linked = async (address, rect = "93 716 146 730") => {
    const entries = `/Annots [<< /Subtype /Link /Rect [${rect}] /A << /S /URI /URI (${address}) >> >>]`;
    return (await extractMarkdown(pagesPdf({ content: showText("See the fee list, today"), entries }))).text;
  };
  t.equal(
    await linked("https://example.invalid/a b(1)"),
    "See [the fee list](https://example.invalid/a%20b%281%29), today",
  );
  t.equal(await linked("https://example.invalid/", "0 0 612 792"), "See the fee list, today");
  t.equal(await linked("javascript:alert(1)"), "See the fee list, today");
});

t.test("form values and annotations follow the page, as text", async (t) => {
  const { text } = await extractMarkdown(
    fileOf((writer) => {
      const field = writer.add("<< /Subtype /Widget /FT /Tx /T (Ship) /V (<b>Gull</b>) /Rect [110 715 250 732] >>");
      const note = writer.add("<< /Subtype /Text /Contents (a | b) /Rect [0 0 20 20] >>");
      return {
        content: showText("Ship:"),
        entries: `/Annots [${field} ${note}]`,
        catalog: `/AcroForm << /Fields [${field}] >>`,
      };
    }),
  );
  t.equal(text, "Ship:\n\n[Form fields]\n\n- Ship: \\<b>Gull\\</b>\n\n[Annotations]\n\n- Note: a \\| b");
});

t.test("hidden ranges point into the Markdown", async (t) => {
  const content = `${showText("Rules", 72, 740, 20)}${body(700)}3 Tr ${showText("obey *this*", 72, 600)}`;
  const [{ text, hidden }] = (await extractMarkdown(pagesPdf({ content }), { inspect: true })).pages;
  t.strictSame(
    hidden.map((range) => text.slice(...range)),
    ["obey \\*this\\*"],
  );
});

t.test("an open document gives the same Markdown each time", async (t) => {
  using document = await openPdf(
    pagesPdf(...[1, 2].map((n) => ({ content: showText("Gazette", 72, 760, 9) + body(700, n) }))),
  );
  const read = async () => (await document.extract({ mode: "text", format: "markdown" })).text;
  t.equal(await read(), await read());
});
