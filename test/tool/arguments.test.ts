import t from "tap";
import { lockedPdf, pdfOf, textPdf } from "../support/documents.js";
import { failure, marksIn, range, rig } from "./rig.js";

t.test("the tool describes itself with a plain JSON Schema", async (t) => {
  const { tool } = await rig(t);
  t.equal(tool.name, "pdf");
  const types = Object.entries(tool.parameters.properties).map(([name, { type }]) => `${name}:${type}`);
  t.equal(
    types.join(" "),
    "pdf:string pdfs:array prompt:string pages:string password:string model:string maxBytesMb:number " +
      "extract:boolean allPages:boolean images:boolean explore:boolean schema:object",
  );
  t.equal(tool.parameters.required, undefined);
});

t.test("one PDF gives the answer and its details", async (t) => {
  const { ask, dir, requests } = await rig(t);
  const pdf = `${dir}/a.pdf`;
  const lists = { imagePages: [], ocrPages: [], blankPages: [], figurePages: [], hiddenTextPages: [], omitted: [] };
  t.strictSame(await ask(), {
    content: [{ type: "text", text: "ANSWER" }],
    details: {
      model: "openai/m",
      native: false,
      pdf,
      text: "ANSWER",
      attempts: [],
      usage: { inputTokens: requests[0].inputTokens, outputTokens: 7, cachedInputTokens: 0 },
      truncated: false,
      documents: [{ pdf, pageCount: 2, textPages: [1, 2], ...lists }],
    },
  });
  t.strictSame(requests[0].parts.at(-1), { type: "text", text: "Analyze this PDF document." });
});

t.test("pdf and pdfs are merged, de-duplicated and limited to ten", async (t) => {
  const files = Object.fromEntries(range(1, 10).map((n) => [`${n}.pdf`, textPdf()]));
  const { ask, dir, requests } = await rig(t, { files });
  const merged = await ask({ pdfs: [" 1.pdf ", "", "./a.pdf", `file://${dir}/1.pdf`] });
  t.strictSame(merged.details.pdfs, [{ pdf: `${dir}/a.pdf` }, { pdf: `${dir}/1.pdf` }]);
  t.notOk("pdf" in merged.details);
  t.equal((await ask({ pdf: "1.pdf", pdfs: Object.keys(files) })).details.pdfs.length, 10);
  t.strictSame(await ask({ pdfs: Object.keys(files) }), {
    content: [{ type: "text", text: "Too many PDFs: 11 provided, maximum is 10. Please reduce the number." }],
    details: { error: "too_many_pdfs", count: 11, max: 10 },
  });
  t.equal(requests.length, 2);
});

t.test("what models really send is accepted", async (t) => {
  const { ask, requests } = await rig(t, { files: { "a.pdf": textPdf(5) } });
  const empty = (value) => ({ pdfs: value, prompt: value, pages: value, password: value, model: value, schema: value });
  for (const [args, pages] of [
    [{ pages: 3 }, [3]],
    [{ pages: " 4 – 5 , 1,1,," }, [1, 4, 5]],
    [{ pages: [3, 2] }, [2, 3]],
    [{ pages: "All" }, range(1, 5)],
    [{ pages: "2-999999999" }, range(2, 5)],
    [{ pdf: null, pdfs: "a.pdf" }, range(1, 5)],
    [{ pdf: "", pdfs: '["a.pdf"]' }, range(1, 5)],
    [{ pdf: '["a.pdf"]' }, range(1, 5)],
    [{ pdf: ["a.pdf"] }, range(1, 5)],
    [{ ...empty(null), maxBytesMb: null, extract: null, allPages: null }, range(1, 5)],
    [{ ...empty(""), maxBytesMb: "", extract: "" }, range(1, 5)],
    [{ pdfs: [], schema: {}, pages: " ", model: " ", maxBytesMb: "2", extract: "true", other: 1 }, range(1, 5)],
  ]) {
    await ask(args);
    t.strictSame(marksIn(requests.at(-1).text), pages, JSON.stringify(args));
    t.equal(requests.at(-1).parts.at(-1).text, "Analyze this PDF document.");
  }
});

t.test("bad arguments name their cause and reach no model", async (t) => {
  const { ask, tool, requests } = await rig(t);
  for (const args of [{}, undefined, { pdf: " ", pdfs: [] }]) {
    t.equal((await failure(tool.execute(args))).message, "pdf required: provide a path or URL to a PDF document");
  }
  for (const [args, code, message] of [
    [{ maxBytesMb: 0 }, "invalid_argument", "maxBytesMb must be greater than 0"],
    [{ pdfs: [7] }, "invalid_argument", "pdfs[0] must be a string"],
    [{ extract: "perhaps" }, "invalid_argument", "extract must be true or false"],
    [{ pages: "5-3" }, "page_range", 'Invalid page range: "5-3"'],
    [{ pages: 0 }, "page_range", 'Invalid page number: "0"'],
    [{ pages: "7" }, "page_range", /a\.pdf: No PDF pages matched requested range "7": the document has 2 pages/],
  ]) {
    t.match(await failure(ask(args)), { code, message });
  }
  t.equal(requests.length, 0);
});

t.test("a bad file is named with its cause, no model is blamed, and the next call works", async (t) => {
  const files = {
    "empty.pdf": "",
    "corrupt.pdf": "%PDF-1.7\nnothing\n%%EOF\n",
    "short.pdf": textPdf().subarray(0, 400),
    "locked.pdf": lockedPdf("sésame"),
  };
  for (const model of ["openai/m", "anthropic/m"]) {
    await t.test(model, async (t) => {
      const { ask, dir, requests } = await rig(t, { files, model: [model, "local/vision"] });
      for (const [pdf, code, cause] of [
        ["missing.pdf", "not-found", /not found/],
        ["empty.pdf", "format", /empty/],
        ["corrupt.pdf", "format", /corrupted/],
        ["short.pdf", "format", /cut short/],
        ["locked.pdf", "password", /give its password/],
      ]) {
        const error = await failure(ask({ pdfs: [pdf] }));
        t.match(error, { code, message: cause, file: `${dir}/${pdf}` });
        t.match(error.message, `${dir}/${pdf}`);
        t.notMatch(error.message, model);
      }
      t.equal(requests.length, 0);
      t.equal((await ask()).details.model, model);
    });
  }
});

t.test("a password opens the file, does no harm to others, and goes nowhere", async (t) => {
  const files = {
    "locked.pdf": lockedPdf("sésame"),
    "owner.pdf": pdfOf(["text"], { passwords: { user: "", owner: "boss" } }),
  };
  const { ask, requests } = await rig(t, { files });
  const result = await ask({ pdfs: Object.keys(files), password: "sésame" });
  t.strictSame(marksIn(requests[0].text), [1, 2, 1, 1]);
  t.notMatch(JSON.stringify([result, requests[0].body]), "sésame");
  const error = await failure(ask({ pdf: "locked.pdf", password: "hunter2" }));
  t.match(error, { code: "password", message: /locked\.pdf.*does not open it/ });
  t.notMatch(error.message, "hunter2");
  t.match((await failure(ask({ pdf: "locked.pdf", password: "sésame " }))).message, "ends with white space");
});

t.test("the size cap comes from the call, then the config, within the operator's ceiling", async (t) => {
  const files = { "a.pdf": pdfOf(["text"], { paddingBytes: 300_000 }) };
  for (const [defaults, maxBytesMb, limit] of [
    [{}, 0.1, "0.1 MB"],
    [{ pdfMaxBytesMb: 0.2 }, undefined, "0.2 MB"],
    [{ pdfMaxMb: 0.2 }, undefined, "0.2 MB"],
    [{ pdfMaxMb: 0.2 }, 1, undefined],
    [{ pdfMaxMb: 0.1, pdfMaxBytesCeilingMb: 0.25 }, 1000, "0.25 MB"],
  ]) {
    await t.test(JSON.stringify([defaults, maxBytesMb]), async (t) => {
      const call = (await rig(t, { files, defaults })).ask({ maxBytesMb });
      if (limit) t.match(await failure(call), { code: "max_bytes", message: `a.pdf: the file exceeds the ${limit}` });
      else t.equal((await call).details.text, "ANSWER");
    });
  }
});
