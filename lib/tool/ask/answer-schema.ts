import type { Ajv } from "ajv";
import { ModelError } from "../../providers/errors.js";
import type { JsonSchema } from "../../providers/types.js";
import { PdfToolError } from "../errors.js";

export type AnswerSchema = { schema: JsonSchema; parse(answer: string): unknown };

const options = { strict: false, validateFormats: false, logger: false } as const;
// Compiling a dialect's own schema is slow, so each is kept. A caller's schema gets an instance that is not.
const checkers = new Map<unknown, Ajv>();

/** Checks the caller's schema before any model is paid to follow it. */
export async function compileAnswerSchema({ $schema, ...given }: JsonSchema): Promise<AnswerSchema> {
  const isDraft7 = /draft-0\d/.test(String($schema));
  const Dialect = isDraft7 ? (await import("ajv")).Ajv : (await import("ajv/dist/2020.js")).Ajv2020;
  const checker = checkers.get(Dialect) ?? new Dialect(options);
  checkers.set(Dialect, checker);
  try {
    // What is checked is what the model is sent, and JSON has no Infinity.
    const schema: JsonSchema = JSON.parse(JSON.stringify(given));
    const fault = checker.validateSchema(schema) ? undefined : checker.errors?.[0];
    if (fault) {
      const allowed = fault.params.allowedValues ? `: ${fault.params.allowedValues.join(", ")}` : "";
      throw new Error(`${fault.instancePath} ${fault.message}${allowed}`);
    }
    // `$async` would make the validator return a promise, which always looks like a pass.
    const validate = new Dialect({ ...options, meta: false, validateSchema: false }).compile({
      ...schema,
      $async: false,
    });
    const parse = (answer: string) => {
      const json = parseJson(answer);
      if (validate(json)) return json;
      const errors = checker.errorsText(validate.errors, { dataVar: "answer" });
      throw new ModelError("invalid_json", `the answer does not match the schema: ${errors}`);
    };
    return { schema, parse };
  } catch (cause) {
    const message = `schema is not a valid JSON Schema: ${(cause as Error).message}`;
    throw new PdfToolError("invalid_argument", message, { cause });
  }
}

function parseJson(answer: string): unknown {
  try {
    // A server that ignores the schema leaves the model free to fence its JSON.
    return JSON.parse(answer.replace(/^```(json)?|```$/gi, ""));
  } catch {
    throw new ModelError("invalid_json", "the answer is not JSON");
  }
}
