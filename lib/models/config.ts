import { z } from "zod";
import { copyOfEnv, type Env } from "../environment.js";
import { PdfConfigError } from "./errors.js";

const text = z.string("must be a string").trim();
const count = (min: number, max = Number.MAX_SAFE_INTEGER) => {
  const rule = `must be a whole number from ${min}${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : " up"}`;
  return z.int(rule).min(min, rule).max(max, rule);
};
const megabytes = z.number("must be a number above 0").positive("must be a number above 0");
const milliseconds = (min: number) => count(min, 2 ** 31 - 1);
const flag = z.boolean("must be true or false");
const list = <Item extends z.ZodType>(item: Item) => z.array(item, "must be a list").readonly();

/** A value that comes from a variable is a string. */
const numeric = (schema: z.ZodNumber) =>
  z.preprocess(
    (value: number | string) => (typeof value === "string" && /^\s*[\d.]+\s*$/.test(value) ? +value : value),
    schema,
  );

/** An object whose keys are all optional. Unknown keys belong to the rest of OpenClaw, and are dropped. */
const section = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape, "must be an object").partial();

const modelSetting = z.preprocess(
  (value: string | { primary?: string; fallbacks?: readonly string[] }) =>
    typeof value === "string" ? { primary: value } : value,
  z.object({ primary: text, fallbacks: list(text) }, 'must be "provider/model" or { primary, fallbacks }').partial(),
);

const secret = z.union([text, section({ source: text, id: text })], "must be a string");

const modelEntry = section({
  api: text,
  input: list(text.toLowerCase()),
  maxTokens: numeric(count(1)),
  contextWindow: numeric(count(1)),
  pdfInput: flag,
}).extend({ id: text.min(1, "must not be empty") });

const providerEntry = section({
  baseUrl: text,
  apiKey: secret,
  api: text,
  headers: z.record(z.string(), secret, "must be an object"),
  // Ollama's `num_ctx` is the operator's limit on the context, and not only a field to pass on.
  extraBody: z
    .looseObject({ options: z.looseObject({ num_ctx: numeric(count(1)) }).partial() }, "must be an object")
    .partial(),
  models: list(modelEntry),
  maxPdfPages: numeric(count(1)),
  maxPdfMb: numeric(megabytes),
  maxRequestMb: numeric(megabytes),
  citations: flag,
  promptCache: z.literal([true, false, "5m", "1h"], 'must be true, false, "5m" or "1h"'),
});

const defaults = section({
  pdfModel: modelSetting,
  imageModel: modelSetting,
  model: modelSetting,
  models: z.record(z.string(), section({ alias: text }), "must be an object"),
  pdfMaxBytesMb: numeric(megabytes),
  pdfMaxMb: numeric(megabytes),
  pdfMaxBytesCeilingMb: numeric(megabytes),
  pdfMaxPages: numeric(count(1)),
  pdfMaxPixels: numeric(count(1)),
  pdfMaxTextChars: numeric(count(1)),
  pdfMaxTokens: numeric(count(1)),
  pdfTimeoutMs: numeric(milliseconds(1)),
  pdfMaxRetries: numeric(count(0)),
  pdfMaxRetryAfterMs: numeric(milliseconds(0)),
  pdfMaxConcurrentRequests: numeric(count(1)),
  pdfMaxBatches: numeric(count(1)),
  pdfBatchConcurrency: numeric(count(1)),
  pdfMaxSteps: numeric(count(1)),
  pdfOcr: z.union([z.boolean(), list(text)], 'must be true, false or a list of languages, such as ["deu"]'),
  pdfFallbackOnRefusal: flag,
});

const configSchema = section({
  agents: section({ defaults }),
  models: section({ providers: z.record(z.string(), providerEntry, "must be an object") }),
});

/** The part of OpenClaw's config that the tool reads. */
export type PdfToolConfig = z.input<typeof configSchema>;
export type ProviderEntry = z.output<typeof providerEntry>;
export type ModelSetting = z.output<typeof modelSetting>;

export type Config = {
  defaults: z.output<typeof defaults>;
  /** By lower-case id. */
  providers: Map<string, ProviderEntry>;
  /** The caller's variables, over those that the config sets. */
  env: Env;
};

/** The form in which names are compared. */
export const fold = (name: string) => name.normalize("NFKC").trim().toLowerCase();

const variable = /\$(\$?)\{([A-Za-z_]\w*)\}/g;
const unsetMark = "\0";

/** The name of a variable that a value refers to and the environment lacks. */
export const unsetVariable = (value: unknown): string | undefined =>
  typeof value === "string"
    ? value.split(unsetMark)[1]
    : Object.values(value ?? {})
        .map(unsetVariable)
        .find(Boolean);

/** Fills in `${VAR}` references and checks the values. An unset variable matters only once its value is needed. */
export function parseConfig(raw: unknown, callerEnv: Env): Config {
  const env = { ...variablesOf(raw), ...copyOfEnv(callerEnv) };
  const result = configSchema.safeParse(prepare(raw ?? {}, env, ""), { reportInput: true });
  if (!result.success) throw new PdfConfigError(result.error.issues.map(describeIssue).join("; "));
  const providers = Object.entries(result.data.models?.providers ?? {});
  return {
    defaults: result.data.agents?.defaults ?? {},
    providers: new Map(providers.map(([id, entry]) => [fold(id), entry])),
    env,
  };
}

function describeIssue({ path, message, input }: z.core.$ZodIssue): string {
  const key = z.core.toDotPath(path) || "the config";
  const unset = typeof input === "string" && unsetVariable(input);
  return `${key} ${message}${unset ? `, but the variable ${unset} is not set` : ""}`;
}

/** OpenClaw's `env` section holds variables directly, or under `vars`. */
function variablesOf(raw: unknown): Env {
  const { env } = (raw ?? {}) as { env?: { vars?: object } };
  const entries = Object.entries({ ...env, ...env?.vars });
  return Object.fromEntries(entries.filter((entry): entry is [string, never] => typeof entry[1] === "string"));
}

const sectionsRead = /^(\.agents(\.defaults)?|\.models(\.providers(\.[^.]+)?)?)?$/;

function prepare(value: unknown, env: Env, key: string): unknown {
  if (typeof value === "string") {
    return value.replace(variable, (whole, escaped, name) =>
      escaped ? whole.slice(1) : env[name] || `${unsetMark}${name}${unsetMark}`,
    );
  }
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => prepare(item, env, `${key}[]`));
  if ("$include" in value && sectionsRead.test(key)) {
    // Ignoring it could send documents to a provider that the operator did not choose.
    throw new PdfConfigError(`${`${key}.$include`.slice(1)} is not supported: put those settings in the config itself`);
  }
  const entries = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(entries.map(([name, item]) => [name, prepare(item, env, `${key}.${name}`)]));
}
