import { join } from "node:path";
import { showUrl } from "../engine/input/show-url.js";
import { absolutePath, type Reference, type ReferencePolicy } from "../references/reference.js";
import type { MediaOptions, PluginApi, ToolContext } from "./host.js";

/** The host's own, for its `pdf` tool. */
const readIdleTimeoutMs = 120_000;

/**
 * The host reads every file and URL, with the roots and address rules that it gives its own `pdf` tool. So its finer
 * rules, on hard links, other agents' workspaces and blocked host names, hold without a copy of them here.
 */
export function hostFilePolicy(api: PluginApi, context: ToolContext): ReferencePolicy | undefined {
  const { fsPolicy = { workspaceOnly: true }, config } = context;
  const cwd = workingFolder(api, context);
  const root = fsPolicy.root ?? cwd ?? context.workspaceDir;
  if (!root) return undefined;
  const localRoots = [root, ...(fsPolicy.readOnlyRoots ?? [])];
  const { ssrfPolicy } = config?.tools?.web?.fetch ?? {};

  async function read(source: string, options: MediaOptions) {
    try {
      return await api.runtime.media.loadWebMedia(source, { ...options, localRoots });
    } catch (error) {
      if (fsPolicy.workspaceOnly || (error as NodeJS.ErrnoException).code !== "path-not-allowed") throw error;
      return api.runtime.media.loadWebMedia(source, options);
    }
  }

  return {
    workspaceDir: cwd ?? root,
    // On Windows, a network path outside these is refused before the host sees it.
    allowedRoots: localRoots,
    mediaDir: join(api.runtime.state.resolveStateDir(process.env), "media"),
    async load(reference, { maxBytes, signal }) {
      const options = { maxBytes, ssrfPolicy, readIdleTimeoutMs, requestInit: { signal } };
      try {
        return (await read(sourceOf(reference), { ...options, optimizeImages: false })).buffer;
      } catch (error) {
        signal?.throwIfAborted();
        throw namingFile(error as Error, reference);
      }
    },
  };
}

/** Where the agent works, if not in its workspace. The host confines it to that folder, but does not tell plugins. */
function workingFolder(api: PluginApi, { config, agentId, sessionKey }: ToolContext): string | undefined {
  const session = sessionKey ? api.runtime.agent.session.getSessionEntry({ agentId, sessionKey }) : undefined;
  const { entries, defaults } = config?.agents ?? {};
  const own = Object.entries(entries ?? {}).find(([id]) => id.toLowerCase() === agentId?.toLowerCase())?.[1];
  const folder = [session?.spawnedCwd, own?.cwd, defaults?.cwd].map((path) => path?.trim()).find(Boolean);
  return folder && absolutePath(folder);
}

const sourceOf = (reference: Reference) => ("url" in reference ? reference.url.href : reference.pdf);

/** Some of the host's messages lack the file, and others quote a URL with its password or signature. */
function namingFile({ message, code }: NodeJS.ErrnoException, reference: Reference): Error {
  let safe = message.replaceAll(sourceOf(reference), () => reference.pdf);
  if ("url" in reference) safe = safe.replace(/https?:\/\/\S+/gi, (url) => showUrl(url));
  return Object.assign(new Error(safe.includes(reference.pdf) ? safe : `${reference.pdf}: ${safe}`), { code });
}
