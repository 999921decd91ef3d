import { deflateSync } from "node:zlib";
import { openPdf } from "pdf-pincer";
import t from "tap";
import { PdfWriter, showText } from "../support/pdf-writer.js";
import { distanceFromPdfium } from "./scan-distance.js";

const [width, height] = [240, 300];
const tolerance = 3;

/** Hard edges on a gradient, with no symmetry. */
const samples = (bytesPerRow) =>
  Buffer.alloc(bytesPerRow * height).map((_, at) => {
    const [x, y] = [at % bytesPerRow, Math.floor(at / bytesPerRow)];
    return (x * x + y * 3) % 37 < 9 && y < 200 ? (at % 3) * 40 : (x + y) / 5 + 40;
  });

const kinds = {
  grey: ["/ColorSpace /DeviceGray /BitsPerComponent 8", width],
  colour: ["/ColorSpace /DeviceRGB /BitsPerComponent 8", width * 3],
  bilevel: ["/ColorSpace /DeviceGray /BitsPerComponent 1", width / 8],
  inverted: ["/ColorSpace /DeviceGray /BitsPerComponent 8 /Decode [1 0]", width],
  palette: ["/ColorSpace [/Indexed /DeviceRGB 3 <ff0000 00ff00 0000ff ffffff>] /BitsPerComponent 2", width / 4],
};

async function pageWith({
  kind = "grey",
  matrix = "100 0 0 130 0 0",
  before = "",
  after = "",
  image = () => "",
  cut,
  states = () => "",
  update = (file) => file,
  ...spec
}) {
  const writer = new PdfWriter();
  const [format, bytesPerRow] = kinds[kind];
  const entries = `/Subtype /Image /Width ${width} /Height ${height} ${format} ${image(writer)} /Filter /FlateDecode`;
  const reference = writer.rawStream(deflateSync(samples(bytesPerRow)).subarray(0, cut), entries);
  const resources = `/XObject << /I ${reference} >> /ExtGState << /Faint << /ca 0.3 >> /Inverse << /BM /Difference >> ${states(writer)} >>`;
  writer.page({ size: [100, 130], content: `q ${before} ${matrix} cm /I Do Q ${after}`, resources, ...spec });
  return (await openPdf(update(writer.finish()))).page(1);
}

function assertClose(t, page, options, name) {
  const { worst } = distanceFromPdfium(page, options);
  t.ok(worst <= tolerance, name, { worst });
  return worst;
}

t.test("each kind of image matches PDFium's rendering, shrunk or enlarged", async (t) => {
  for (const kind of Object.keys(kinds)) {
    const page = await pageWith({ kind });
    const distances = [20, 96, 150, 300].map((dpi) => assertClose(t, page, { dpi }, `${kind} at ${dpi} dpi`));
    t.ok(Math.max(...distances) > 0, "rounding differs, so the scan path did draw it");
  }
});

t.test("so does each way of placing it", async (t) => {
  const matrices = [
    "-100 0 0 130 100 0",
    "100 0 0 -130 0 130",
    "0 130 -100 0 100 0",
    "0 -130 -100 0 100 130",
    "60.3 0 0 70.7 11.1 22.2",
    "150 0 0 170 -20.5 -30.5",
  ];
  for (const matrix of matrices) {
    for (const entries of ["", "/Rotate 90", "/Rotate 180 /CropBox [10 10 90 120]", "/Rotate 270"]) {
      const page = await pageWith({ kind: "colour", matrix, entries });
      for (const rotate of [0, 90, 180, 270])
        assertClose(t, page, { rotate, dpi: 100 }, `${matrix} ${entries} turned ${rotate}`);
    }
  }
});

t.test("so does a page with more on it, which PDFium draws under and over the image", async (t) => {
  const cases = {
    "a stamp": { after: `0 0 40 40 re f ${showText("FILED", 20, 60)}` },
    "a blend": { after: "/Inverse gs 1 0.5 0 rg 0 0 60 60 re f" },
    "a backdrop": { before: "1 0 0 rg 0 0 100 70 re f", matrix: "60 0 0 70 20 20" },
    "a second copy": { after: "0 0 50 50 re f q 40 0 0 50 30 30 cm /I Do Q" },
    "a rectangular clip": { before: "10.3 20.6 50 70 re W n" },
    "a highlight": {
      entries:
        "/Annots [<< /Subtype /Highlight /Rect [10 10 60 60] /QuadPoints [10 60 60 60 10 10 60 10] /C [1 1 0] >>]",
    },
    "an annotation": { entries: "/Annots [<< /Subtype /Square /Rect [10 10 60 60] /IC [1 0 0] >>]" },
  };
  for (const [name, spec] of Object.entries(cases)) {
    t.ok(assertClose(t, await pageWith(spec), {}, name) > 0, "the scan path did draw it");
  }
});

const maskSamples = samples(width)
  .reverse()
  .fill(255, 0, width * 40)
  .fill(0, width * 280);
const softMask = (writer, { cut = undefined } = {}) =>
  `/SMask ${writer.rawStream(
    deflateSync(maskSamples).subarray(0, cut),
    `/Subtype /Image /Width ${width} /Height ${height} ${kinds.grey[0]} /Filter /FlateDecode`,
  )}`;

/** Saves the file again, as editors do, with a new mask under the old one's number. */
function replaceMask(file) {
  const text = file.toString("latin1");
  const [number, trailer, table] = [/SMask (\d+)/, /trailer\n<<(.*)>>/, /startxref\n(\d+)/].map(
    (re) => re.exec(text)[1],
  );
  const data = deflateSync(samples(width)).toString("latin1");
  const entries = `/Subtype /Image /Width ${width} /Height ${height} ${kinds.grey[0]} /Filter /FlateDecode`;
  const saved = `${text}${number} 0 obj\n<< ${entries} /Length ${data.length} >>\nstream\n${data}\nendstream\nendobj\n`;
  const row = `${number} 1\n${String(text.length).padStart(10, "0")} 00000 n \n`;
  const end = `xref\n${row}trailer\n<<${trailer}/Prev ${table}>>\nstartxref\n${saved.length}\n%%EOF\n`;
  return Buffer.from(saved + end, "latin1");
}

t.test("so does an image with a plain soft mask", async (t) => {
  for (const kind of ["grey", "colour", "palette"]) {
    for (const before of ["", "1 0 0 rg 0 0 100 70 re f"]) {
      for (const matrix of ["100 0 0 130 0 0", "0 -70 60 0 20 100"]) {
        const page = await pageWith({ kind, before, matrix, image: softMask });
        const distances = [40, 96, 300].map((dpi) => assertClose(t, page, { dpi }, `${kind} ${matrix} at ${dpi} dpi`));
        t.ok(Math.max(...distances) > 0, "the scan path did draw it");
      }
    }
  }
});

const inversion = "<< /FunctionType 2 /Domain [0 1] /C0 [1] /C1 [0] /N 1 >>";

/** Moves the object `reference` into an object stream, which only a cross-reference stream can point to. */
function compressObject(file, reference, body) {
  const text = file.toString("latin1");
  const [root, size, table] = [/\/Root \d+ 0 R/, /(?<=\/Size )\d+/, /(?<=startxref\n)\d+/].map(
    (re) => re.exec(text)[0],
  );
  const [number, holder] = [Number.parseInt(reference, 10), Number(size)];
  const object = (id, entries, data) =>
    `${id} 0 obj\n<< ${entries} /Length ${data.length} >>\nstream\n${data.toString("latin1")}\nendstream\nendobj\n`;
  const head = `${number} 0 `;
  const packed = deflateSync(head + body);
  const saved = text + object(holder, `/Type /ObjStm /N 1 /First ${head.length} /Filter /FlateDecode`, packed);
  const rows = Buffer.from([2, 0, 0, 0, holder, 0, 1, 0, 0, 0, 0, 0]);
  rows.writeUInt32BE(text.length, 7);
  const entries = `/Type /XRef /W [1 4 1] /Index [${number} 1 ${holder} 1] /Size ${holder + 2} ${root} /Prev ${table}`;
  return Buffer.from(`${saved}${object(holder + 1, entries, rows)}startxref\n${saved.length}\n%%EOF\n`, "latin1");
}

t.test("it steps aside for a transfer function, wherever the file keeps it", async (t) => {
  const withState = (state) => pageWith({ before: "/State gs", states: () => `/State << ${state} >>` });
  const withPackedState = (state) => {
    let reference = "";
    const states = (writer) => {
      reference = writer.add("<< >>");
      return `/State ${reference}`;
    };
    return pageWith({ before: "/State gs", states, update: (file) => compressObject(file, reference, `<<${state}>>`) });
  };
  const plain = (await pageWith({})).render().rgba;
  for (const make of [withState, withPackedState]) {
    for (const state of [`/TR ${inversion}`, `/TR2[${inversion.repeat(4)}]`]) {
      const page = await make(state);
      t.equal(distanceFromPdfium(page).worst, 0, `${make.name} ${state.slice(0, 5)}`);
      t.notSame(page.render().rgba.slice(0, 400), plain.slice(0, 400), "which does change the image");
    }
    t.ok(assertClose(t, await make("/TR /Identity /TR2 /Default"), {}, "but not for none") > 0, "and draws it");
  }
});

t.test("it steps aside for whatever it does not understand", async (t) => {
  const cases = {
    "a mask that was replaced": { kind: "colour", image: softMask, update: replaceMask },
    "a damaged mask": { image: (writer) => softMask(writer, { cut: 2000 }) },
    "a mask with an escaped name": { image: (writer) => softMask(writer).replace("SMask", "S#4dask") },
    "a colour key": { image: () => "/Mask [0 100]" },
    "a clip by text": { before: `7 Tr ${showText("MM", 0, 30, 70)}` },
    "a clip that is no rectangle": { before: "10 10 m 90 10 l 50 100 l W n" },
    transparency: { before: "/Faint gs" },
    "a slant": { matrix: "90 10 -10 110 10 0" },
    "damaged data": { cut: 2000 },
  };
  for (const [name, spec] of Object.entries(cases)) {
    const { mean } = distanceFromPdfium(await pageWith(spec));
    t.ok(mean < 0.5, name, { mean });
  }
});
