import type { Agent } from "node:http";
import { requireFromPackage } from "../../package-root.js";

/** Kept, so that requests share their tunnels. */
const agents = new Map<string, Agent>();

export function proxyAgentFor(target: URL, proxy: URL): Agent {
  const key = `${target.protocol} ${proxy.href}`;
  const agent = agents.get(key) ?? new (agentClassFor(target))(proxy, { keepAlive: true });
  agents.set(key, agent);
  return agent;
}

const agentClassFor = ({ protocol }: URL) =>
  protocol === "https:"
    ? requireFromPackage<typeof import("https-proxy-agent")>("https-proxy-agent").HttpsProxyAgent
    : requireFromPackage<typeof import("http-proxy-agent")>("http-proxy-agent").HttpProxyAgent;
