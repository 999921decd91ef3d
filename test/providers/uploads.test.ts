import { globalAgent } from "node:https";
import t from "tap";
import { pdfOf } from "../support/documents.js";
import { serve } from "../support/loopback.js";
import { failure, range, rig } from "../tool/rig.js";
import { loopbackCertificate } from "./certificate.js";

const large = () => pdfOf(["text"], { paddingBytes: 10 * 2 ** 20 - 4096 });

t.test("ten 10 MB PDFs arrive byte for byte over TLS, once the certificate is trusted", async (t) => {
  const tls = loopbackCertificate();
  const files = Object.fromEntries(range(1, 10).map((n) => [`${n}.pdf`, large()]));
  const providers = { anthropic: { maxRequestMb: 200 } };
  const { ask, requests } = await rig(t, { model: "anthropic/m", tls, files, providers });
  t.match(await failure(ask()), { code: "model_unavailable", message: /self.signed certificate/ });

  globalAgent.options.ca = tls.cert;
  t.equal((await ask({ pdf: null, pdfs: Object.keys(files) })).details.native, true);
  t.ok(Object.values(files).every((bytes, index) => bytes.equals(requests[0].parts[index].bytes)));
  await ask({ model: "google/m", pdf: "1.pdf" }, { onText() {} });
  t.ok(files["1.pdf"].equals(requests[1].parts[0].bytes));
  t.equal((await ask({ model: "openai/m" })).details.text, "ANSWER");
});

t.test("a server that answers before the upload ends is heard", async (t) => {
  const { url } = await serve(t, (_request, response) => response.writeHead(401).end("who are you?"));
  const providers = { anthropic: { baseUrl: url } };
  const { ask } = await rig(t, { model: "anthropic/m", files: { "a.pdf": large() }, providers });
  t.match(await failure(ask()), { code: "model_auth", message: "who are you?" });
});
