// What OpenAI's two APIs share.
import { lazyPackage } from "../load-package.js";
import { bearer, mimeTypeOf } from "../parts.js";
import { hasType, subschemas } from "../schema-shape.js";
import type { ImagePart, JsonSchema, ModelEndpoint, PdfPart, Provider, Wire } from "../types.js";

const loadSdk = lazyPackage("openai", () => import("openai"));

export const openAiRules: Omit<Provider, "send"> = {
  authHeaders: bearer,
  enforces: (schema) => schema.type === "object",
};

export const clientFor = async ({ baseUrl }: ModelEndpoint, { fetch }: Wire) =>
  new (await loadSdk()).OpenAI({
    apiKey: "set by the transport",
    baseURL: baseUrl,
    fetch,
    maxRetries: 0,
    logLevel: "off",
  });

export const dataUrlOf = (part: ImagePart | PdfPart, wire: Wire) =>
  `data:${mimeTypeOf(part)};base64,${wire.base64(part.bytes)}`;

const beyondStrictMode =
  /^(\$(anchor|dynamic|recursive)|(all|one)Of$|not$|if$|then$|else$|depend|content|unevaluated|uniqueItems|prefixItems|(min|max)?[cC]ontains|(min|max|pattern)Properties|propertyNames)/;

function suitsStrictMode(node: JsonSchema): boolean {
  const { additionalProperties, properties, required, items } = node;
  if (Object.keys(node).some((keyword) => beyondStrictMode.test(keyword))) return false;
  if (hasType(node, "array") && (typeof items !== "object" || Array.isArray(items))) return false;
  const requiresAll = Object.keys(properties ?? {}).every((key) => Array.isArray(required) && required.includes(key));
  return !hasType(node, "object") || (additionalProperties === false && requiresAll);
}

export const formatOf = (schema: JsonSchema) => ({
  name: "answer",
  schema,
  strict: subschemas(schema).every(suitsStrictMode),
});
