import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { gzipSync } from "node:zlib";
import t from "tap";
import { textPdf } from "../support/documents.js";
import { failure, rig } from "../tool/rig.js";

const pdf = textPdf();

/** `ws` is the workspace, among folders that it must not reach. */
async function layout(t, policy) {
  const link = (target) => t.fixture("symlink", target);
  const files = {
    ws: {
      "in side é.pdf": pdf,
      "..dots.pdf": pdf,
      "inward.pdf": link("in side é.pdf"),
      "outward.pdf": link("../secret.pdf"),
      door: link("../ws-other"),
      media: { inbound: { "staged.pdf": pdf } },
    },
    "ws-link": link("ws"),
    "ws-other": { "b.pdf": pdf },
    extra: { "c.pdf": pdf },
    media: { inbound: { "id 1.pdf": pdf, "escape.pdf": link("../../secret.pdf") }, "outbound.pdf": pdf },
    "secret.pdf": pdf,
  };
  const { dir, toolWith, requests, server } = await rig(t, { files });
  const env = { ...server.env, HOME: dir };
  const tool = toolWith({ workspaceDir: `${dir}/ws`, mediaDir: `${dir}/media`, env, ...policy?.(dir) });
  const read = async (pdf) => (await tool.execute({ pdf })).details;
  const refuses = async (code, ...references) => {
    const before = requests.length;
    for (const reference of references) t.match(await failure(read(reference)), { code }, reference);
    t.equal(requests.length, before);
  };
  return { dir, read, refuses };
}

t.test("every form of a local reference is read", async (t) => {
  const { dir, read } = await layout(t);
  const inside = `${dir}/ws/in side é.pdf`;
  for (const form of [
    "in side é.pdf",
    inside,
    "~/ws/in side é.pdf",
    `FILE://${encodeURI(inside)}`,
    `MEDIA: ${inside}`,
  ]) {
    t.equal((await read(form)).pdf, inside, form);
  }
  t.equal((await read("../secret.pdf")).pdf, `${dir}/secret.pdf`);
  t.equal((await read("media://inbound/id%201.pdf")).pdf, "media://inbound/id%201.pdf");
});

t.test("any other scheme is returned as unsupported", async (t) => {
  const { read } = await layout(t);
  for (const pdf of ["ftp://127.0.0.1/a.pdf", "data:application/pdf;base64,JVBERi0=", "a:b.pdf"]) {
    t.strictSame(await read(pdf), { error: "unsupported_pdf_reference", pdf });
  }
});

t.test("workspaceOnly judges the file that is really opened", async (t) => {
  const { dir, read, refuses } = await layout(t, (dir) => ({
    workspaceDir: `${dir}/ws-link`,
    workspaceOnly: true,
    allowedRoots: [`${dir}/extra/`],
  }));
  for (const allowed of [
    "inward.pdf",
    "..dots.pdf",
    `${dir}/ws/inward.pdf`,
    "../extra/c.pdf",
    "../media/inbound/id 1.pdf",
    "media://inbound/id 1.pdf",
  ]) {
    t.equal((await read(allowed)).text, "ANSWER", allowed);
  }
  await refuses("path-not-allowed", "../secret.pdf", "~/secret.pdf", "outward.pdf", "door/b.pdf", "../ws-other/b.pdf");
  await refuses("path-not-allowed", `file://${dir}/ws/%2e%2e/secret.pdf`, "../media/outbound.pdf");
  // Whether a forbidden file exists is not revealed.
  await refuses("path-not-allowed", "../absent.pdf", "door/absent.pdf");
  await refuses("invalid-path", `file://${dir}/ws/..%2fsecret.pdf`, "a\0.pdf");
  await refuses("not-found", "absent.pdf", "..%2fsecret.pdf");
});

t.test("a folder whose name differs only in case is the root exactly if the disk says so", async (t) => {
  const { dir, read, refuses } = await layout(t, () => ({ workspaceOnly: true }));
  if (existsSync(`${dir}/WS`)) return void t.equal((await read(`${dir}/WS/inward.pdf`)).text, "ANSWER");
  cpSync(`${dir}/extra`, `${dir}/WS`, { recursive: true });
  await refuses("path-not-allowed", `${dir}/WS/c.pdf`);
});

t.test("allowedRoots alone restricts reading", async (t) => {
  const { refuses } = await layout(t, (dir) => ({ allowedRoots: [`${dir}/extra`] }));
  await refuses("path-not-allowed", "../secret.pdf");
});

t.test("an inbound reference stays in the inbound store", async (t) => {
  const { refuses } = await layout(t);
  const ids = ["", "..", "%2e%2e", "../outbound.pdf", "..%2Foutbound.pdf", "a%5Cb", "a%00", "%zz", "a?b", "a#b"];
  await refuses("invalid-path", ...ids.map((id) => `media://inbound/${id}`), "media://me@inbound/a");
  await refuses("path-not-allowed", "media://other/a.pdf", "media://inbound/escape.pdf");
  await refuses("not-found", "media://inbound/absent.pdf");
});

t.test("a sandbox reads under its root, finds staged files, and refuses URLs", async (t) => {
  const { dir, read, refuses } = await layout(t, (dir) => ({ workspaceDir: dir, sandbox: { root: `${dir}/ws` } }));
  t.equal((await read("inward.pdf")).rewrittenFrom, undefined);
  for (const rewrittenFrom of ["media://inbound/staged.pdf", `${dir}/media/inbound/staged.pdf`]) {
    t.match(await read(rewrittenFrom), { pdf: `${dir}/ws/media/inbound/staged.pdf`, rewrittenFrom });
  }
  await refuses("path-not-allowed", "../secret.pdf", "outward.pdf", `${dir}/media/inbound/id 1.pdf`);
  t.match((await failure(read("http://127.0.0.1:1/a.pdf"))).message, "Sandboxed PDF tool does not allow remote URLs.");
  t.match((await failure(read("media://inbound/id 1.pdf"))).message, "is not staged: media://inbound/id 1.pdf");
});

t.test("a folder, a FIFO and a device are refused without hanging", async (t) => {
  const { dir, refuses } = await layout(t);
  execFileSync("mkfifo", [`${dir}/ws/pipe.pdf`]);
  await refuses("not-file", "media", "pipe.pdf", "/dev/null");
});

t.test("what is not a PDF never leaves the machine, and the error says what it is", async (t) => {
  const kinds = {
    "an HTML page": "\ufeff<!DOCTYPE html><title>Sign in</title>",
    "plain text": "TOKEN=swordfish",
    JSON: '{"error":"swordfish"}',
    "a ZIP archive": "PK\x03\x04",
    "a gzip archive": gzipSync(pdf),
    "base64 text": pdf.toString("base64"),
  };
  const files = Object.fromEntries(Object.values(kinds).map((content, index) => [`${index}.pdf`, content]));
  const { ask, dir, requests } = await rig(t, {
    model: "anthropic/m",
    files: { ...files, bare: pdf, "fake.pdf": "%PDF- swordfish" },
  });
  for (const [index, kind] of Object.keys(kinds).entries()) {
    const error = await failure(ask({ pdfs: [`${index}.pdf`] }));
    t.match(error, { code: "format", message: `Expected PDF but got ${kind}`, file: `${dir}/${index}.pdf` });
    t.notMatch(error.message, "swordfish");
  }
  t.match(await failure(ask({ pdf: "fake.pdf" })), { code: "format" });
  t.equal(requests.length, 0);
  t.equal((await ask({ pdf: "bare" })).details.native, true);
});
