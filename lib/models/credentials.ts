import type { Env } from "../environment.js";
import { ModelError } from "../providers/errors.js";
import type { Credentials } from "../providers/types.js";
import { knownProviders } from "./catalog.js";
import { type ProviderEntry, unsetVariable } from "./config.js";
import { type Dialect, extraBodyOf, keyHeaderOf } from "./dialect.js";
import { isLocalUrl } from "./local-address.js";

/** Keys that a host program keeps, for providers with none in the config or the environment. */
export type KeySource = {
  has(provider: string): boolean;
  /** Called before each request. */
  get(provider: string): Promise<string | undefined>;
};

type Address = { provider: string; entry: ProviderEntry; url: URL; proxy?: URL; dialect?: Dialect };

/** Only a provider's own entry, variables and host key are consulted. Returns what is missing if it has none. */
export function credentialsOf(address: Address, env: Env, keys?: KeySource): (() => Promise<Credentials>) | string {
  const { provider, entry, url, proxy, dialect } = address;
  const read = (secret: ProviderEntry["apiKey"]) => {
    if (typeof secret !== "object") return unsetVariable(secret) ? undefined : secret;
    return secret.source === "env" ? env[secret.id ?? ""]?.trim() : undefined;
  };
  const variables = knownProviders.get(provider)?.keyVariables;
  const ownKey = read(entry.apiKey) || variables?.map((name) => env[name]?.trim()).find(Boolean);
  const headerList = Object.entries(entry.headers ?? {}).map(([name, value]) => [name.toLowerCase(), read(value)]);
  const headers: Record<string, string> = Object.fromEntries(headerList.filter(([, value]) => value));
  const headerIsKey = Object.keys(headers).some((name) => /auth|key|token/.test(name));
  const needsNoKey = headerIsKey || url.password || (!variables && !entry.apiKey && isLocalUrl(url));

  const withKey = (key?: string): Credentials => {
    const keyHeader = key && keyHeaderOf(dialect, key);
    const auth = keyHeader ? { headers: { [keyHeader]: key, ...headers } } : { key, headers };
    return { ...auth, url, proxy, extraBody: extraBodyOf(dialect, entry.extraBody) };
  };
  if (ownKey || (needsNoKey && !keys?.has(provider))) return async () => withKey(ownKey);
  if (keys?.has(provider)) {
    return async () => {
      const hostKey = await keys.get(provider).catch(() => undefined);
      if (hostKey || needsNoKey) return withKey(hostKey);
      throw new ModelError("model_auth", `the host gave no key for ${provider}`);
    };
  }
  const unset = typeof entry.apiKey === "string" ? unsetVariable(entry.apiKey) : undefined;
  return `no key: set ${unset ?? variables?.[0] ?? `models.providers.${provider}.apiKey`}`;
}
