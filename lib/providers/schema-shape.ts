import type { JsonSchema } from "./types.js";

/** Every part of a schema that describes an object, at any depth. */
export function objectSchemas(node: unknown): JsonSchema[] {
  if (typeof node !== "object" || node === null) return [];
  const schema = node as JsonSchema;
  const nested = Object.values(schema).flatMap(objectSchemas);
  return [schema.type].flat().includes("object") ? [schema, ...nested] : nested;
}
