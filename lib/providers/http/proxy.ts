import type { Agent } from "node:http";
import { lazyPackage } from "../load-package.js";

const loadHttps = lazyPackage<typeof import("https-proxy-agent")>("https-proxy-agent");
const loadHttp = lazyPackage<typeof import("http-proxy-agent")>("http-proxy-agent");

const idleTimeoutMs = 5000;
/** Kept, so that requests share their tunnels. */
const agents = new Map<string, Agent>();

export async function proxyAgentFor(target: URL, proxy: URL): Promise<Agent> {
  const ProxyAgent =
    target.protocol === "https:" ? (await loadHttps()).HttpsProxyAgent : (await loadHttp()).HttpProxyAgent;
  const key = `${target.protocol} ${proxy.href}`;
  const agent = agents.get(key) ?? new ProxyAgent(proxy, { keepAlive: true, keepAliveMsecs: idleTimeoutMs });
  agents.set(key, agent);
  return agent;
}
