import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import t from "tap";
import { eachPage, parsePageRanges } from "../../lib/engine/pages/ranges.js";
import { imagesIn, range, rig } from "../tool/rig.js";
import { corpusFiles, corpusFolder } from "./files.js";

/** A photograph that is too large as a PNG is sent as a JPEG. */
const decode = (bytes) =>
  PNG.sync.read(
    bytes[0] === 0xff ? execFileSync("convert", ["jpeg:-", "png:-"], { input: bytes, maxBuffer: 2 ** 28 }) : bytes,
  );

t.test("every corpus file reaches a vision model, with each page accounted for", async (t) => {
  const { ask, requests } = await rig(t, { workspaceDir: corpusFolder });
  for (const { file, class: kind, password, pages } of corpusFiles) {
    await t.test(file, async (t) => {
      const [report] = (await ask({ pdf: file, password })).details.documents;
      const request = requests.pop();
      const images = imagesIn(request).map(({ bytes }) => decode(bytes));
      t.equal(images.length, report.imagePages.length);
      t.ok(images.reduce((sum, { width, height }) => sum + width * height, 0) <= 4_000_000, "within the budget");
      if (kind === "text")
        t.ok(request.text.replace(/⟦.*?⟧/g, "").length > 200 && report.textPages.length > 0, "as text");
      if (kind === "scan") {
        const hasInk = ({ data }) => data.some((value) => value !== data[0]);
        t.ok(images.length > 0 && images.every(hasInk), "as images");
      }
      const omitted = report.omitted.flatMap(({ pages }) => [...eachPage(parsePageRanges(pages))]);
      const seen = new Set([...report.textPages, ...report.imagePages, ...report.blankPages, ...omitted]);
      t.strictSame(
        [...seen].sort((a, b) => a - b),
        range(1, pages ?? report.pageCount),
      );
    });
  }
});

t.test("every corpus file reaches a native model whole, or by extraction with a word on why", async (t) => {
  const { ask, requests } = await rig(t, { workspaceDir: corpusFolder, model: "anthropic/m" });
  for (const { file } of corpusFiles.filter(({ password }) => !password)) {
    const { content, details } = await ask({ pdf: file });
    const [first] = requests.pop().parts;
    if (details.native) t.ok(first.bytes.equals(readFileSync(`${corpusFolder}/${file}`)), file);
    else t.match(content[1].text, /is encrypted|outside its pages/, file);
  }
});
