// The part of OpenClaw's plugin interface that the plugin uses, as of OpenClaw 2026.9.6.
import type { JsonSchema, PdfToolConfig } from "../tool/index.js";

export type HostConfig = PdfToolConfig & {
  agents?: { defaults?: { cwd?: string }; entries?: Record<string, { cwd?: string } | undefined> };
  tools?: { web?: { fetch?: { ssrfPolicy?: object } } };
};

/** What the host says of one run of an agent. */
export type ToolContext = {
  config?: HostConfig;
  /** The config with its secrets resolved. */
  runtimeConfig?: HostConfig;
  fsPolicy?: { workspaceOnly: boolean; root?: string; readOnlyRoots?: string[] };
  workspaceDir?: string;
  agentId?: string;
  sessionKey?: string;
  activeModel?: { modelRef?: string };
  sandboxed?: boolean;
  hasAuthForProvider?: (provider: string) => boolean;
  resolveApiKeyForProvider?: (provider: string) => Promise<string | undefined>;
};

export type HostTool = {
  name: string;
  label: string;
  description: string;
  parameters: JsonSchema;
  execute(callId: string, args: unknown, signal?: AbortSignal): Promise<object>;
};

export type MediaOptions = {
  maxBytes: number;
  optimizeImages: false;
  /** Absent: the host's own media and state folders. */
  localRoots?: string[];
  ssrfPolicy?: object;
  readIdleTimeoutMs: number;
  requestInit: { signal?: AbortSignal };
};

export type PluginApi = {
  pluginConfig?: { maxReplyChars?: number; pdfOcr?: boolean | string[]; ocrDataDir?: string };
  logger: { warn(message: string): void };
  registerTool(factory: (context: ToolContext) => HostTool[] | null, options: { names: string[] }): void;
  runtime: {
    agent: {
      session: { getSessionEntry(key: { agentId?: string; sessionKey: string }): { spawnedCwd?: string } | undefined };
    };
    media: { loadWebMedia(source: string, options: MediaOptions): Promise<{ buffer: Buffer }> };
    state: { resolveStateDir(env: NodeJS.ProcessEnv): string };
  };
};
