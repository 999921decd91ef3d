import type { PdfToolConfig } from "../models/config.js";

type Defaults = NonNullable<PdfToolConfig["agents"]>["defaults"];

/** The config with some of its `agents.defaults` replaced, for a host that has settings of its own for them. */
export const withDefaults = (config: PdfToolConfig | undefined, defaults: Defaults): PdfToolConfig => ({
  ...config,
  agents: { ...config?.agents, defaults: { ...config?.agents?.defaults, ...defaults } },
});
