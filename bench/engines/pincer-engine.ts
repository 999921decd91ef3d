import { createEngine } from "pdf-pincer";

/** Default settings, except that the workers outlast the other engines' turns. */
export const engine = await createEngine({ idleTimeoutMs: 3_600_000 });
