import * as clawpdf from "clawpdf";
import fc from "fast-check";
import * as pincer from "pdf-pincer";
import t from "tap";

const side = fc.integer({ min: 1, max: 60 });
const png = fc.record({ width: side, height: side }).map((size) => {
  return clawpdf.encodePng(new Uint8Array(size.width * size.height * 4), { ...size, compress: false });
});
const image = fc.record({
  data: fc.oneof(png, fc.uint8Array()),
  name: fc.string({ unit: "grapheme" }),
  label: fc.constantFrom(undefined, "", "Page 1", "\x1b[31mred\x1b[0m", "\x1b]0;title\x07a\r\nb\x9b", "\x07"),
});
const set = fc.constantFrom(undefined, undefined, undefined, "", "1");
const terminal = fc.record({
  mode: fc.constantFrom("auto", "auto", "auto", "none", "kitty", "iterm"),
  images: fc.array(image, { maxLength: 3 }),
  isTTY: fc.constantFrom(true, true, true, false, undefined),
  columns: fc.option(fc.nat(200), { nil: undefined }),
  env: fc.record({
    TERM: fc.constantFrom(undefined, "xterm-256color", "xterm-kitty"),
    TERM_PROGRAM: fc.constantFrom(undefined, "WezTerm", "ghostty", "Konsole", "iTerm.app", "vscode"),
    COLUMNS: fc.constantFrom(undefined, "", "wide", "45.5", "132"),
    KITTY_WINDOW_ID: set,
    WEZTERM_EXECUTABLE: set,
    KONSOLE_VERSION: set,
    ITERM_SESSION_ID: set,
  }),
});

function draw(api, { isTTY, columns, ...options }) {
  let written = "";
  const stdout = { isTTY, columns, write: (chunk) => (written += chunk) };
  const protocol = api.resolveInlineImageProtocol({ ...options, stdout });
  return { protocol, result: api.renderInlineImages({ ...options, stdout }), written };
}

t.test("a terminal gets the same bytes as from clawpdf", async (t) => {
  const protocols = new Set();
  for (const options of fc.sample(terminal, { seed: 3, numRuns: 400 })) {
    const ours = draw(pincer, options);
    protocols.add(ours.protocol);
    if (!t.strictSame(ours, draw(clawpdf, options))) break;
  }
  t.equal(protocols.size, 3);
});
