// Windows' rules, as pure functions. test/platforms/windows-paths.ts tries them on a real disk.
import { posix, win32 } from "node:path";
import fc from "fast-check";
import t from "tap";
import { fitsWildcards } from "../../lib/cli/paths.js";
import { isSystemFolder } from "../../lib/mcp/default-root.js";
import { startLike } from "../../lib/references/path-rules.js";
import { type FileReference, parseReference, type ReferencePolicy } from "../../lib/references/reference.js";
import { leadsOffDisk } from "../../lib/references/windows-links.js";

const { raw } = String;
const usual = { workspaceDir: raw`C:\ws`, mediaDir: raw`C:\media`, env: { USERPROFILE: raw`C:\Users\me`, HOME: "/c" } };

/** The path, or the code of the refusal. */
function outcome(text: string, policy: ReferencePolicy = {}, paths = win32): string {
  try {
    return (parseReference(text, { ...usual, ...policy }, paths) as FileReference).path;
  } catch (error) {
    return (error as { code: string }).code;
  }
}

t.test("each spelling of a Windows path leads where Windows would", async (t) => {
  const spellings: [path: string, ...texts: string[]][] = [
    [raw`C:\ws\a b.pdf`, "a b.pdf", raw`.\x\..\a b.pdf`, "C:/ws/a b.pdf", "C:a b.pdf", "/ws/a b.pdf", "C://ws/a b.pdf"],
    [raw`D:\a#1.pdf`, raw`D:\a#1.pdf`, "file:///D:/a%231.pdf", "file://localhost/D:/a%231.pdf", raw`\\?\D:\a#1.pdf`],
    [raw`C:\Users\me\a.pdf`, "~/a.pdf", raw`~\a.pdf`, raw`MEDIA: ~\a.pdf`],
    [raw`C:\ws\~a.pdf`, "~a.pdf"],
    [raw`C:\ws\console\null.pdf`, "console/null.pdf"],
    [raw`C:\media\inbound\a.pdf`, "media://inbound/a.pdf"],
  ];
  for (const [path, ...texts] of spellings) for (const text of texts) t.equal(outcome(text), path, text);
});

t.test("devices, streams and names that Windows would trim are refused", async (t) => {
  const devices = ["NUL", "con.pdf", "x/COM1 .pdf", "LPT²", "CONIN$", raw`aux\a.pdf`, raw`\\.\pipe\a`, "//./C:/a.pdf"];
  const prefixed = [raw`\\?\GLOBALROOT\Device\a`, raw`\\?\pipe\a`, raw`\??\UNC\host\share\a`, "file://./pipe/a"];
  const others = ["./a.pdf:s", raw`C:\ws\a.pdf::$DATA`, "a.pdf.", raw`x \a.pdf`, raw`.. \a.pdf`, "a*.pdf", "a\t.pdf"];
  const ids = ["NUL", "C:a.pdf", "a.pdf:s", "a.", "..%20"].map((id) => `media://inbound/${id}`);
  for (const text of [...devices, ...prefixed, ...others, ...ids]) t.equal(outcome(text), "invalid-path", text);
});

t.test("elsewhere those are ordinary names", async (t) => {
  for (const name of ["NUL", "a.pdf.", raw`~\a.pdf`, raw`\\host\share`, raw`C:\a.pdf`]) {
    t.equal(outcome(name, { workspaceDir: "/ws" }, posix), `/ws/${name}`);
  }
  t.equal(outcome("~/a.pdf", {}, posix), "/c/a.pdf");
});

t.test("a share is refused unless a root names it", async (t) => {
  const path = raw`\\desk\share\in\a.pdf`;
  for (const text of [path, "//desk/share/in/a.pdf", "file://desk/share/in/a.pdf", raw`\\?\UNC\desk\share\in\a.pdf`]) {
    t.equal(outcome(text), "path-not-allowed", text);
    t.equal(outcome(text, { allowedRoots: [raw`\\DESK\Share\in`] }), path);
    t.equal(outcome(text, { workspaceDir: "//desk/share" }), path);
    t.equal(outcome(text, { allowedRoots: ["//desk/share"], sandbox: { root: "C:/ws" } }), "path-not-allowed");
  }
  for (const text of ["//desk/share/in/../a", "//desk/share/in2/a", "//desk/share2/in/a", "//des\u212a/share/in/a"]) {
    t.equal(outcome(text, { allowedRoots: ["//desk/share/in"] }), "path-not-allowed", text);
  }
});

t.test("whatever is written, an admitted path is on a drive or on the allowed share", async (t) => {
  const pieces = ["\\", "/", "\\\\", "//", "?", ".", "..", " ", "UNC", "C:", "~", "file:", "%5C", "ok", "other", "NUL"];
  const starts = fc.constantFrom("", "\\\\", "\\\\?\\", "\\\\?\\UNC\\", "//ok/ok/", "file://", "media://inbound/");
  const reached = new Set<string>();
  const property = fc.property(starts, fc.array(fc.constantFrom(...pieces), { maxLength: 9 }), (start, rest) => {
    const path = outcome(start + rest.join(""), { allowedRoots: ["//ok/ok"] });
    reached.add(path.includes("\\") ? path.slice(0, 2) : path);
    return !path.includes("\\") || /^(C:|\\\\ok\\ok)\\((?!NUL(\\|$))[^\\:?]*[^\\:?. ](\\|$))*$/.test(path);
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 20_000 }));
  for (const kind of ["C:", "\\\\", "invalid-path", "path-not-allowed"]) t.ok(reached.has(kind), kind);
});

t.test("a link to a share is found without a look at the share", async (t) => {
  const links = new Map([
    [raw`C:\ws\far`, raw`\\other\share`],
    [raw`C:\ws\long.pdf`, raw`\\?\UNC\other\share\a.pdf`],
    [raw`C:\ws\deep\up`, raw`..\far\x`],
    [raw`C:\ws\pipe.pdf`, raw`\??\GLOBALROOT\Device\a`],
    [raw`C:\ws\loop`, "loop"],
    [raw`C:\ws\near`, raw`D:\files`],
    [raw`C:\ws\desk`, raw`\\desk\share`],
  ]);
  const asked: string[] = [];
  const readLink = async (path: string) => {
    asked.push(path);
    return links.get(path) ?? Promise.reject(new Error("EINVAL"));
  };
  const leaves = (path: string) =>
    leadsOffDisk(win32.resolve("C:/ws", path), [raw`C:\ws`, raw`\\desk\share\in`], readLink);
  for (const path of ["far/a.pdf", "long.pdf", "deep/up/a.pdf", "pipe.pdf", "loop/a.pdf", "desk/a.pdf"]) {
    t.equal(await leaves(path), true, path);
  }
  for (const path of ["deep/a.pdf", "near/a.pdf", "desk/in/a.pdf"]) t.equal(await leaves(path), false, path);
  t.notMatch(asked.join(), /other|far\\/);
});

t.test("a path starts like a root exactly when it lies under it", async (t) => {
  const names = fc.array(fc.constantFrom("a", "ab", "b", "..a"), { maxLength: 3 });
  for (const [paths, tops] of [
    [posix, ["/"]],
    [win32, ["C:/", "D:/", "//h/s/", "//h/s2/"]],
  ] as const) {
    const place = fc.tuple(fc.constantFrom(...tops), names);
    const property = fc.property(place, place, (root, path) => {
      const [from, to] = [root, path].map(([top, rest]) => paths.resolve(top, ...rest));
      const isUnder = root[0] === path[0] && root[1].every((name, index) => name === path[1][index]);
      return (startLike(from, to, paths) === from) === isUnder;
    });
    t.doesNotThrow(() => fc.assert(property, { seed: 2, numRuns: 2000 }));
  }
});

t.test("the MCP server takes no system folder as its root", async (t) => {
  const env = { SystemRoot: raw`C:\WINDOWS` };
  for (const folder of ["D:\\", raw`C:\Windows`, raw`C:\Windows\System32`]) t.ok(isSystemFolder(folder, env, win32));
  for (const folder of [raw`C:\Windows notes`, raw`D:\Windows`]) t.notOk(isSystemFolder(folder, env, win32));
});

t.test("wildcards", async (t) => {
  const names = ["a.pdf", "B (1).PDF", "apdf", "._a.pdf", "[a]+.pdf"];
  const fitting = (pattern: string) => names.filter((name) => fitsWildcards(name, pattern));
  t.strictSame(fitting("*.pdf"), ["a.pdf", "B (1).PDF", "[a]+.pdf"]);
  t.strictSame(fitting("? (?).*"), ["B (1).PDF"]);
  t.strictSame(fitting("[a]+*"), ["[a]+.pdf"]);
  t.strictSame(fitting(".*"), ["._a.pdf"]);
});
