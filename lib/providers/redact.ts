// Servers quote the credentials that they reject: whole or in part, escaped, encoded or broken across lines.
import { unescape as decodePercent } from "node:querystring";
import { shortened } from "../shortened.js";
import type { Credentials } from "./types.js";

const maxMessageChars = 400;
/** Shorter values are no secrets, and would garble the message. */
const minSecretChars = 6;
/** Any stretch of a secret that is this long is masked, wherever it stands. */
const stretchChars = 10;
const maxEscapeDepth = 4;
const secretName = /auth|key|token|secret|password/i;
const entities: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  sol: "/",
  plus: "+",
  equals: "=",
};

function secretsIn(value: unknown, name = ""): string[] {
  if (typeof value === "string") return secretName.test(name) ? [value] : [];
  return Object.entries(value ?? {}).flatMap(([key, item]) => secretsIn(item, key));
}

export const loginOf = ({ username, password }: URL) =>
  username || password ? `${decodePercent(username)}:${decodePercent(password)}` : undefined;

function secretsOf({ key, headers, url, proxy, extraBody }: Credentials): string[] {
  const logins = [url, proxy].flatMap((address) =>
    address ? [loginOf(address), decodePercent(address.password)] : [],
  );
  const query = [...url.searchParams].flatMap(([name, value]) =>
    name === "api-version" ? [] : value.replaceAll(" ", "+"),
  );
  return [
    key,
    ...Object.values(headers).flatMap((value) => value.split(" ")),
    ...logins,
    ...query,
    ...secretsIn(extraBody),
  ]
    .filter((secret) => secret !== undefined)
    .filter((secret) => secret.length >= minSecretChars);
}

/** Within a longer text, a secret's base64 depends on its offset. */
function formsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const encoded = [0, 1, 2].flatMap((offset) => {
    const groups = bytes.subarray(offset, bytes.length - ((bytes.length - offset) % 3));
    return [groups.toString("base64"), groups.toString("base64url")];
  });
  return [secret, unescaped(secret), bytes.toString("hex"), ...encoded].filter((form) => form.length >= minSecretChars);
}

/** Undoes the escapes of JSON, URLs and HTML, however they are nested. */
function unescaped(text: string, depth = maxEscapeDepth): string {
  const once = text
    .replace(/(%[\da-f]{2})+/gi, (run) => decodePercent(run))
    .replace(/\\{1,8}u([\da-f]{4})|\\{1,8}x([\da-f]{2})|&#x([\da-f]{1,4});/gi, (_, ...digits) =>
      String.fromCharCode(Number.parseInt(digits.find(Boolean), 16)),
    )
    .replace(/&#(\d{1,5});/g, (_, digits) => String.fromCharCode(Number(digits)))
    .replace(/&(\w{2,6});/g, (whole, name) => (Object.hasOwn(entities, name) ? (entities[name] as string) : whole))
    .replace(/\\([^\w\s])/g, "$1");
  return once === text || depth === 1 ? once : unescaped(once, depth - 1);
}

function mask(text: string, forms: string[]): string {
  const lower = (value: string) => value.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  const searched = lower(text);
  const isSecret = new Uint8Array(text.length);
  for (const form of forms.map(lower)) {
    const length = Math.min(form.length, stretchChars);
    for (let start = 0; start + length <= text.length; start++) {
      if (form.includes(searched.slice(start, start + length))) isSecret.fill(1, start, start + length);
    }
  }
  return text.replace(/./gs, (character, index) =>
    !isSecret[index] ? character : isSecret[index - 1] ? "" : "[redacted]",
  );
}

/** A server's words as one short line that holds no secret. */
export function redact(message: string, credentials: Credentials): string {
  const forms = secretsOf(credentials).flatMap(formsOf);
  // An escaped character takes several, so more is read than is kept.
  const read = shortened(message, 10 * maxMessageChars);
  return shortened(mask(unescaped(read), forms).replace(/[\s\p{Cc}]+/gu, " "), maxMessageChars);
}
