import t from "tap";
import { linesOf } from "../fidelity/page-of.js";
import { literal, showText } from "../support/pdf-writer.js";

const noteOf = async (entries) =>
  (
    await linesOf(() => ({
      content: showText("Fees are due"),
      entries: `/Annots [<< /Type /Annot /Subtype /Text /Rect [300 700 320 720] ${entries} >>]`,
    }))
  ).at(-1);

t.test("a rich-text comment reads as it is shown", async (t) => {
  const xhtml = "<body><p>R&amp;D &lt;5&#37; &#x20AC;1<b>0</b>0</p><p>&amp;lt; AT&T &nope;</p></body>";
  t.equal(await noteOf(`/RC ${literal(xhtml)}`), "Note: R&D <5% €100 &lt; AT&T &nope;");
});
