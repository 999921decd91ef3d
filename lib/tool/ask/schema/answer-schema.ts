import { ModelError } from "../../../providers/errors.js";
import { expansionOf } from "../../../providers/schema-shape.js";
import type { JsonSchema } from "../../../providers/types.js";
import { shortened } from "../../../shortened.js";
import { PdfToolError } from "../../errors.js";
import { check } from "./checker.js";

export type AnswerSchema = { schema: JsonSchema; parse(answer: string): Promise<unknown> };

/** About 25,000 tokens, which go with every request. */
const maxSchemaChars = 100_000;
const maxDepth = 100;
/** With each `$ref` written out, as the servers that build a grammar do. */
const maxSubschemas = 1_000_000;
const maxFaultChars = 300;

const invalid = (fault: string) => new PdfToolError("invalid_argument", `schema ${shortened(fault, maxFaultChars)}`);

/** Checks the caller's schema before any model is paid to follow it. */
export async function compileAnswerSchema(given: JsonSchema, signal?: AbortSignal): Promise<AnswerSchema> {
  const text = boundedJson(given);
  // What is checked is what the model is sent, and JSON has no Infinity.
  const { $schema, ...schema }: JsonSchema = JSON.parse(text);
  const faultOf = async (answer?: string) => {
    const verdict = await check({ schema: text, answer }, signal);
    if (verdict.schemaFault) throw invalid(verdict.schemaFault);
    return verdict.answerFault;
  };
  requireBoundedExpansion(schema);
  await faultOf();
  return {
    schema,
    async parse(answer) {
      // A server that ignores the schema leaves the model free to fence its JSON.
      const json = answer.replace(/^```(json)?|```$/gi, "");
      const fault = await faultOf(json);
      if (fault) throw new ModelError("invalid_json", `the answer ${shortened(fault, maxFaultChars)}`);
      return JSON.parse(json);
    },
  };
}

/** Stops as soon as a limit is passed: an object that shares its parts can be far longer as text. */
function boundedJson(schema: JsonSchema): string {
  const tooLong = () => invalid(`must be at most ${maxSchemaChars} characters of JSON`);
  const depths = new Map<unknown, number>();
  let values = 0;
  function count(this: unknown, _key: string, value: unknown) {
    const depth = (depths.get(this) ?? 0) + 1;
    if (++values > maxSchemaChars || (typeof value === "string" && value.length > maxSchemaChars)) throw tooLong();
    if (depth > maxDepth) throw invalid(`must be at most ${maxDepth} levels deep`);
    depths.set(value, depth);
    return value;
  }
  try {
    const text = JSON.stringify(schema, count);
    if (text.length > maxSchemaChars) throw tooLong();
    return text;
  } catch (error) {
    throw error instanceof PdfToolError ? error : invalid(`is not JSON: ${(error as Error).message}`);
  }
}

function requireBoundedExpansion(schema: JsonSchema): void {
  let count: number;
  try {
    count = expansionOf(schema).count;
  } catch (error) {
    throw invalid(`is not a valid JSON Schema: its $ref cannot be followed (${(error as Error).message})`);
  }
  if (count > maxSubschemas)
    throw invalid(`is too large: with each $ref written out it has over ${maxSubschemas} parts`);
}
