import t from "tap";
import { type PdfWriter, showText } from "../support/pdf-writer.js";
import { assertDrawn, assertLeft, colour, grey, imageEntries, type Sheet, samples, width } from "./rig.js";

const group = "/Group << /S /Transparency /I true >>";
const inner = "0 0 1 rg 5 5 50 50 re f q 70.3 0 0 90.3 10.1 20.1 cm /I Do Q 0 1 0 rg 60 60 30 60 re f";

type Nesting = { entries?: string; before?: string; states?: string; catalog?: string };

/** An image in a form in a form, with something before and after it at each depth. */
function nested(nesting: Nesting | ((writer: PdfWriter) => Nesting)): Sheet {
  return (writer) => {
    const {
      entries = "",
      before = "",
      states = "",
      catalog,
    } = typeof nesting === "function" ? nesting(writer) : nesting;
    const form = (content: string, object: string, own = "") =>
      writer.stream(content, `/Subtype /Form /BBox [0 0 100 130] /Resources << /XObject << /I ${object} >> >> ${own}`);
    const image = writer.stream(samples(width * 3), imageEntries(colour));
    const outer = form("0.5 g 0 100 60 20 re f /I Do 1 1 0 rg 30 0 10 130 re f", form(inner, image), entries);
    return {
      content: `1 0 0 rg 0 0 100 40 re f q ${before} /I Do Q ${showText("FILED", 20, 60)}`,
      resources: `/XObject << /I ${outer} >> /ExtGState << /S << ${states} >> >>`,
      catalog,
    };
  };
}

t.test("an image in a form matches PDFium's rendering", async (t) => {
  const cases: Record<string, Nesting> = {
    plain: {},
    "scaled and turned": { entries: "/Matrix [0 0.7 -0.7 0 95 10]", before: "1.1 0 0 0.9 -3 7 cm" },
    "cut by the form's box": { entries: "/BBox [20.5 30.5 70.5 90.5]" },
    "cut by a clip around the form": { before: "15.2 25.7 50 60 re W n" },
    "in a group": { entries: group, states: "/BM /Normal" },
  };
  for (const [name, nesting] of Object.entries(cases)) await assertDrawn(t, name, nested(nesting));
});

t.test("unless the form does more than place it", async (t) => {
  const cases: Record<string, Parameters<typeof nested>[0]> = {
    "a faint group": { entries: group, before: "/S gs", states: "/ca 0.5" },
    "a blended group": { entries: group, before: "/S gs", states: "/BM /Multiply" },
    "a masked group": (writer) => {
      const shape = writer.stream("1 g 0 0 50 130 re f", `/Subtype /Form /BBox [0 0 100 130] ${group}`);
      return { entries: group, before: "/S gs", states: `/SMask << /S /Luminosity /G ${shape} >>` };
    },
    "a form that is clipped to a triangle": { before: "10 10 m 90 10 l 50 100 l W n" },
    "a form that is aslant": { before: "1 0.1 0 1 0 0 cm" },
    "a form in a layer that is off": (writer) => {
      const layer = writer.add("<< /Type /OCG /Name (Draft) >>");
      return { entries: `/OC ${layer}`, catalog: `/OCProperties << /OCGs [${layer}] /D << /OFF [${layer}] >> >>` };
    },
  };
  for (const [name, nesting] of Object.entries(cases)) await assertLeft(t, name, nested(nesting));
});

t.test("so does a scan in many strips, of which some are the same image", async (t) => {
  const strips = (entries: string, components: number): Sheet => {
    return (writer) => {
      const images = [0, 1, 2].map((shift) => {
        const data = samples(600 * components, 30 + shift);
        return `/I${shift} ${writer.stream(data, imageEntries(entries, 600, 30 + shift))}`;
      });
      const content = Array.from({ length: 20 }, (_, at) => `q 100 0 0 6.5 0 ${at * 6.5} cm /I${at % 3} Do Q`);
      return { content: content.join("\n"), resources: `/XObject << ${images.join(" ")} >>` };
    };
  };
  await assertDrawn(t, "grey", strips(grey, 1));
  await assertDrawn(t, "colour", strips(colour, 3));
});
