import { extractPdf } from "pdf-pincer";
import t from "tap";
import { mark, pdfOf } from "../support/documents.js";

const large = () => pdfOf(["text"], { paddingBytes: 5_000_000 });

t.test("borrowed bytes are read whole", async (t) => {
  t.match((await extractPdf(large(), { borrow: true })).text, mark(1));
});

t.test("they are read after the call has returned, and other bytes before", async (t) => {
  const wipedAtOnce = (options) => {
    const bytes = large();
    const result = extractPdf(bytes, options);
    bytes.fill(0);
    return result;
  };
  await t.rejects(wipedAtOnce({ borrow: true }), { code: "format" });
  t.match((await wipedAtOnce({})).text, mark(1));
});
