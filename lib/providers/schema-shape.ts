import type { JsonSchema } from "./types.js";

const isObject = (value: unknown): value is JsonSchema => typeof value === "object" && value !== null;

/** These hold schemas under names of the author's choosing, which are not keywords. */
const schemaMaps = ["properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions"];
const data = ["const", "default", "enum", "examples"];

function childrenOf(schema: JsonSchema, skipped: string[] = []): JsonSchema[] {
  return Object.entries(schema)
    .filter(([keyword, value]) => isObject(value) && !data.includes(keyword) && !skipped.includes(keyword))
    .flatMap(([keyword, value]) => (schemaMaps.includes(keyword) ? Object.values(value as object) : value))
    .filter(isObject);
}

/** A schema and every schema within it. */
export const subschemas = (schema: JsonSchema): JsonSchema[] => [schema, ...childrenOf(schema).flatMap(subschemas)];

export const hasType = (schema: JsonSchema, type: string) => [schema.type].flat().includes(type);

function targetOf(reference: unknown, root: JsonSchema): JsonSchema[] {
  if (typeof reference !== "string" || !/^#(\/|$)/.test(reference)) return [];
  const keys = decodeURIComponent(reference).split("/").slice(1);
  const step = (node: unknown, key: string) =>
    isObject(node) ? node[key.replaceAll("~1", "/").replaceAll("~0", "~")] : undefined;
  return [keys.reduce(step, root)].filter(isObject);
}

/** How many schemas there would be with each `$ref` written out, and whether one leads back into itself. */
export function expansionOf(root: JsonSchema): { count: number; isRecursive: boolean } {
  /** 0 while a schema is being counted. */
  const counts = new Map<JsonSchema, number>();
  let isRecursive = false;
  const countOf = (schema: JsonSchema): number => {
    if (counts.get(schema) === 0) isRecursive = true;
    if (!counts.has(schema)) {
      counts.set(schema, 0);
      const used = [...childrenOf(schema, ["$defs", "definitions"]), ...targetOf(schema.$ref, root)];
      counts.set(
        schema,
        used.reduce((sum, child) => sum + countOf(child), 1),
      );
    }
    return counts.get(schema) ?? 0;
  };
  return { count: countOf(root), isRecursive };
}
