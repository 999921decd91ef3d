const secretName = /pass|pw|pin|key|token|sig|secret|auth|code/i;

/** As in `?id=7` or `?download=true`. Anything else may be a signature. */
const isHarmless = ([name, value]: [string, string]) => /^(\d{1,6}|true|false)$/.test(value) && !secretName.test(name);

/** A URL fit for messages and results: without its credentials, and without a query that may grant access. */
export function showUrl(url: URL | string): string {
  const text = String(url);
  const parsed = URL.canParse(text) ? new URL(text) : undefined;
  if (parsed?.protocol === "data:") return "a data: URL";
  // Where the parser finds no host, a password may hold any character, so all that comes before an @ goes.
  if (!parsed?.host) return text.replace(/^([^:]*:[/\\]*).*@/s, "$1").replace(/[?#].*/s, "");
  const whole = parsed.href;
  const search = [...parsed.searchParams].every(isHarmless) ? parsed.search : "";
  const { href } = Object.assign(parsed, { username: "", password: "", search, hash: "" });
  return href === whole ? text : href;
}

/** For text that was taken for a path. A mistyped URL ends up as one. */
export const showPath = (path: string) => (/^\W*[a-z][a-z\d+.-]*:\/\//i.test(path) ? showUrl(path) : path);
