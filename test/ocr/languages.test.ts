import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { createEngine } from "pdf-pincer";
import t from "tap";
import { root } from "../../scripts/programs.js";
import { textPdf } from "../support/documents.js";
import { tinyModel } from "../support/ocr-model.js";
import { showLines } from "../support/pdf-writer.js";
import { scanned, scannedProse } from "../support/scans.js";

const folder = t.testdir();
const engine = await createEngine({ ocrDataDir: folder });
t.teardown(() => engine.destroy());
const read = async (pdf, ocr) => (await engine.extract(pdf, { mode: "text", ocr })).pages[0];
const addModel = (name, bytes) => writeFileSync(join(folder, `${name}.traineddata`), bytes);
const scan = await scannedProse(1, 2);

const samples = {
  deu: ["Die Gebühren für den Hafen werden am Ende des Monats fällig,", "und größere Schiffe zahlen mit der Ankunft."],
  fra: [
    "Les bateaux déjà entrés dans le port paient à la fin du mois,",
    "et le maître reçoit une copie de la facture.",
  ],
  spa: ["Los barcos pequeños pagan la tasa al final del año,", "y el capitán recibe una copia por correo."],
  ita: ["La tassa del porto si paga alla fine della settimana,", "e il capitano non può partire per la città."],
  por: ["Os navios não saem do porto sem uma autorização,", "e o capitão recebe em casa a fatura do mês."],
};

for (const [language, lines] of Object.entries(samples)) {
  t.test(`it finds that a page is in ${language}`, async (t) => {
    const page = await read(await scanned(showLines(lines, 72, 700, 12)), true);
    t.equal(page.ocr.language, language);
    t.same(page.text.split(/\r?\n/), lines);
  });
}

t.test("named languages are the only ones tried, however they are typed", async (t) => {
  t.equal((await read(scan, { languages: [" DEU "] })).ocr.language, "deu");
  t.equal((await read(await scannedProse(), { languages: ["deu+eng"] })).ocr.language, "eng");
});

t.test("a wrong option fails at once, even if no page needs OCR", async (t) => {
  await t.rejects(read(textPdf(), { languages: ["xx"] }), {
    message: /"xx"/,
    detail: /at hand are deu, eng.*ocrDataDir/,
  });
  await t.rejects(read(textPdf(), { languages: ["../eng"] }), { message: /no OCR model/ });
  for (const ocr of ["deu", ["deu"], { languages: "deu" }]) await t.rejects(read(textPdf(), ocr), /Unsupported ocr/);
  await using lost = await createEngine({ ocrDataDir: join(folder, "absent") });
  await t.rejects(lost.extract(textPdf(), { ocr: true }), /absent cannot be read/);
});

t.test("a model in ocrDataDir is used, and one that reads nothing is not chosen", async (t) => {
  addModel("mine", readFileSync(join(root, "build/tessdata/spa.traineddata")));
  addModel("tiny", tinyModel());
  t.equal((await read(scan, { languages: ["mine"] })).ocr.language, "mine");
  t.equal((await read(scan, { languages: ["tiny"] })).ocrUnread, "illegible");
  t.equal((await read(scan, { languages: ["tiny", "eng"] })).ocr.language, "eng");
});

t.test("a damaged model gives an error that names it, and never a crash", async (t) => {
  const model = tinyModel();
  addModel("cut", model.subarray(0, 3000));
  await t.rejects(read(scan, { languages: ["cut"] }), {
    message: /cut\.traineddata cannot be used/,
    detail: /cut short/,
  });

  let count = 0;
  const change = fc.tuple(
    fc.oneof(fc.nat(600), fc.integer({ min: model.length - 200, max: model.length - 1 })),
    fc.nat(255),
  );
  const property = fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 3 }), async (changes) => {
    const damaged = Buffer.from(model);
    for (const [at, byte] of changes) damaged[at] = byte;
    addModel(`damaged${++count}`, damaged);
    const page = await read(scan, { languages: [`damaged${count}`] }).catch((error) => {
      if (!/cannot be used/.test(error.message)) throw error;
    });
    return page?.ocrUnread !== "failed";
  });
  await t.resolves(fc.assert(property, { seed: 1, numRuns: 40 }));
});
