import { BlockList, isIP } from "node:net";
import type { Env } from "../environment.js";
import { hostOf, isLocalUrl } from "./local-address.js";

/** The proxy for a provider's address, or the name of a variable whose value is no proxy's URL. */
export function proxyFor(url: URL, env: Env): URL | string | undefined {
  const isSecure = url.protocol === "https:";
  // A proxy can read what plain HTTP carries, and what goes to the operator's own server should stay with them.
  if (!isSecure && isLocalUrl(url)) return undefined;
  const name = (isSecure ? ["https_proxy", "HTTPS_PROXY"] : ["http_proxy", "HTTP_PROXY"]).find((key) =>
    env[key]?.trim(),
  );
  const exceptions = (env.no_proxy || env.NO_PROXY || "").toLowerCase().split(/[\s,]+/);
  if (!name || exceptions.some((exception) => exception && covers(exception, url))) return undefined;
  const address = env[name]?.trim().replace(/^(?!\w+:\/\/)/, "http://") ?? "";
  return /^https?:/i.test(address) && URL.canParse(address) ? new URL(address) : name;
}

/** An entry of NO_PROXY: `*`, a name with its subdomains, an address or a range, with or without a port. */
function covers(exception: string, url: URL): boolean {
  if (exception === "*") return true;
  const host = hostOf(url);
  const [, named = exception, port] =
    /^\[(.*)\](?::(\d+))?$/.exec(exception) ?? /^([^:]*):(\d+)$/.exec(exception) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  if (!isIP(host)) return `.${host}`.endsWith(`.${named.replace(/^\*?\./, "")}`);

  const [family, maxBits] = isIP(host) === 6 ? (["ipv6", 128] as const) : (["ipv4", 32] as const);
  const [address = "", bits = `${maxBits}`] = named.split("/");
  if (isIP(address) !== isIP(host) || !/^\d+$/.test(bits) || Number(bits) > maxBits) return false;
  const range = new BlockList();
  range.addSubnet(address, Number(bits), family);
  return range.check(host, family);
}
