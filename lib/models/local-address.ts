import { BlockList, isIP } from "node:net";

const localRanges = new BlockList();
// 100.64.0.0/10 is where Tailscale puts a user's own machines.
for (const range of ["127.0.0.0/8", "0.0.0.0/32", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"]) {
  const [address = "", prefix] = range.split("/");
  localRanges.addSubnet(address, Number(prefix));
}
localRanges.addAddress("::1", "ipv6");
localRanges.addSubnet("fc00::", 7, "ipv6");

/** An IPv6 address loses its brackets. */
export const hostOf = ({ hostname }: URL) => hostname.replace(/^\[|\]$/g, "");

/** Whether a URL looks like one of the operator's own servers. This only spares them a key, and guards nothing. */
export function isLocalUrl(url: URL): boolean {
  const host = hostOf(url);
  if (isIP(host)) return localRanges.check(host, isIP(host) === 6 ? "ipv6" : "ipv4");
  return /^[^.]+$|\.(local|localhost|internal|lan|svc|home\.arpa)$/.test(host);
}
