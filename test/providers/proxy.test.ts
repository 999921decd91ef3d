import { once } from "node:events";
import http from "node:http";
import { connect } from "node:net";
import { inspect } from "node:util";
import t from "tap";
import { proxyFor } from "../../lib/models/proxy.js";
import { send } from "../../lib/providers/send.js";
import { root } from "../../scripts/programs.js";
import { runNode } from "../cli/run-program.js";
import { failure, rig } from "../tool/rig.js";
import { loopbackCertificate } from "./certificate.js";

t.test("which addresses go through a proxy", async (t) => {
  const env = { HTTPS_PROXY: "secure.test:3128", http_proxy: "http://plain.test:3128" };
  for (const [url, NO_PROXY, expected] of [
    ["https://api.example.com", "", "secure.test"],
    ["http://api.example.com", "", "plain.test"],
    ["http://127.0.0.1:8080", "", undefined],
    ["http://gpu-box:8080", "", undefined],
    ["https://api.example.com", "*", undefined],
    ["https://api.example.com", "other.org, .Example.com", undefined],
    ["https://example.com", "*.example.com", undefined],
    ["https://badexample.com", "example.com", "secure.test"],
    ["https://example.com", "example.com:443", undefined],
    ["https://example.com:8443", "example.com:443", "secure.test"],
    ["https://10.1.2.3", "10.0.0.0/8", undefined],
    ["https://10.1.2.3", "2.3,10.0.0.0/99,10.0.0.0/16", "secure.test"],
    ["https://[::1]:8443", "::1", undefined],
    ["https://[::1]:8443", "[::1]:8443", undefined],
  ]) {
    t.equal(proxyFor(new URL(url), { ...env, NO_PROXY })?.hostname, expected, `${url} with ${NO_PROXY}`);
  }
  t.equal(proxyFor(new URL("https://example.com"), { HTTPS_PROXY: "socks5://proxy.test" }), "HTTPS_PROXY");
});

async function startProxy(t, onConnect) {
  const sockets = [];
  const proxy = http.createServer().on("connect", (request, socket) => {
    sockets.push(socket.on("error", () => {}));
    onConnect(request, socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.teardown(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return `127.0.0.1:${proxy.address().port}`;
}

t.test("requests take HTTPS_PROXY's tunnel, unless NO_PROXY names the server", async (t) => {
  const tls = loopbackCertificate();
  const { server, dir, requests } = await rig(t, { tls, files: { "ca.pem": tls.cert } });
  const tunnels = [];
  const address = await startProxy(t, ({ url, headers }, socket) => {
    tunnels.push([url, headers["proxy-authorization"]]);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(Number(new URL(server.url).port), "127.0.0.1").on("error", () => {})).pipe(socket);
  });
  const env = { ...server.env, HTTPS_PROXY: `http://me:p%40ss@${address}` };
  const program = `
    import { createPdfTool } from "pdf-pincer/tool";
    for (const NO_PROXY of ["", "", "127.0.0.1"]) {
      await createPdfTool({ env: { ...${JSON.stringify(env)}, NO_PROXY } }).execute({ pdf: ${JSON.stringify(`${dir}/a.pdf`)} });
    }`;
  const options = { cwd: root, env: { NODE_EXTRA_CA_CERTS: `${dir}/ca.pem` } };
  t.match(await runNode(["--input-type=module", "-e", program], options), { code: 0 });
  t.strictSame(tunnels, [[new URL(server.url).host, `Basic ${btoa("me:p@ss")}`]]);
  t.equal(requests.length, 3);
});

t.test("plain HTTP is handed to the proxy whole", async (t) => {
  // The model's mock plays the proxy, and answers in place of a server that is not there.
  const { server, requests } = await rig(t);
  const baseUrl = "http://127.0.0.1:1/v1";
  const credentials = async () => ({ headers: {}, url: new URL(baseUrl), proxy: new URL(server.url) });
  const model = { provider: "far", id: "m", api: "openai-completions", baseUrl, credentials };
  const reply = await send(
    model,
    { parts: [], prompt: "Hello" },
    { timeoutMs: 60_000, signal: new AbortController().signal },
  );
  t.strictSame([reply.text, requests[0].path], ["ANSWER", `${baseUrl}/chat/completions`]);
});

t.test("a proxy that refuses or stalls fails the model, and its password goes nowhere", async (t) => {
  let stalls = false;
  const address = await startProxy(t, ({ headers }, socket) => {
    const body = `Denied: ${headers["proxy-authorization"]}`;
    if (!stalls) socket.end(`HTTP/1.1 407 No\r\ncontent-length: ${body.length}\r\n\r\n${body}`);
  });
  const { ask, askInHaste } = await rig(t, {
    tls: loopbackCertificate(),
    env: { HTTPS_PROXY: `http://me:swordfish@${address}` },
  });
  const error = await failure(ask());
  t.match(error.message, "HTTP 407");
  t.notMatch(inspect(error, { depth: null }), new RegExp(`swordfish|${btoa("me:swordfish")}`));
  stalls = true;
  t.match(await failure(askInHaste()), { code: "model_timeout" });
});
