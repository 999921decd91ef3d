import { createPdfSearchTool } from "pdf-pincer/tool";
import t from "tap";
import { finishNow } from "../../lib/engine/runtime/pace.js";
import { findMatches } from "../../lib/engine/search/matches.js";
import { Phrase } from "../../lib/engine/search/phrase.js";
import { marks } from "../../lib/engine/text/marked-text.js";
import { cli, runNode } from "../cli/run-program.js";
import { line, open, reportPdf } from "./fixtures.js";

const pdf = reportPdf(40, {
  7: line("A lighthouse stands on the point."),
  23: line("The lighthouse keeper was appointed in May."),
  31: `3 Tr ${line("Every keeper has a boat.")}`,
});
const question = "Who appoints the keepers of lighthouses?";
const pagesOf = ({ hits }) => hits.map(({ page }) => page);

t.test("rank gives each matching page once, best first, with its best line", async (t) => {
  const document = await open(t, pdf);
  const { hits } = await document.search(question, { rank: true });
  t.strictSame(pagesOf({ hits }).sort(), [23, 31, 7]);
  t.match(hits[0], { page: 23, snippet: "keeper was appointed", hidden: undefined, boxes: [{ x: 72 }] });
  t.equal(hits.find(({ page }) => page === 31).hidden, true);
  t.strictSame(pagesOf(await document.search(question, { rank: true, range: "1-20" })), [7]);
  t.strictSame(pagesOf(await document.search("zeppelin", { rank: true })), []);
  t.strictSame(pagesOf(await document.search("page 12", { rank: true })), [12]);
});

t.test("a cursor goes on through the ranking, and only through it", async (t) => {
  const document = await open(t, pdf);
  const first = await document.search(question, { rank: true, limit: 2 });
  const rest = await document.search(question, { cursor: first.nextCursor });
  t.strictSame([...pagesOf(first), ...pagesOf(rest)], pagesOf(await document.search(question, { rank: true })));
  t.equal(rest.nextCursor, undefined);
  for (const cursor of ["p7c0", "r9"]) {
    await t.rejects(document.search(question, { rank: true, cursor }), { code: "page_range" });
  }
});

t.test("pdf_search ranks when asked, and when nothing matches exactly", async (t) => {
  const workspaceDir = t.testdir({ "a.pdf": pdf });
  const search = (args) => createPdfSearchTool({ workspaceDir, env: {} }).execute({ pdf: "a.pdf", ...args });
  t.match((await search({ query: "lighthouse keeper" })).details, { hits: { length: 1 }, ranked: undefined });
  t.match((await search({ query: "lighthouse keeper", rank: true })).details, { hits: { length: 3 }, ranked: true });
  const fallback = await search({ query: question });
  t.match(fallback.details, { hits: [{ page: 23 }], ranked: true });
  t.match(fallback.content[0].text, "No exact hit.");
  t.match((await search({ query: "zeppelin" })).content[0].text, "No hits.");
});

t.test("the command has --rank", async (t) => {
  const { stdout } = await runNode([cli, "search", "-", question, "--rank", "--pages", "1-30"], { input: pdf });
  t.match(stdout, /^23\t.*\n7\t.*\n$/);
});

t.test("a phrase is found with or without struck and raised text", async (t) => {
  const count = (query, text, ...runs) => finishNow(findMatches(new Phrase(query), { text, runs }, 9)).length;
  t.equal(count("$4.2 million", "$4.21 million", [4, 5, marks.super]), 1);
  t.equal(count("m2", "40 m2", [4, 5, marks.super]), 1);
  const days = ["in 30 45 days", [3, 5, marks.struck]];
  t.strictSame(
    ["in 30", "in 45 days", "days"].map((query) => count(query, ...days)),
    [1, 1, 1],
  );
  t.strictSame(
    ["520,000", "20,000"].map((query) => count(query, "520,000", [0, 1, marks.struck])),
    [0, 1],
  );
});

t.test("a long page is searched in short steps", async (t) => {
  const steps = findMatches(new Phrase("needle"), { text: "hay ".repeat(250_000) }, 1);
  t.ok(Array.from(steps).length > 100);
});
