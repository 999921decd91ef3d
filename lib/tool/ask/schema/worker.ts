// The thread of checker.ts. It is built as dist/schema-worker.js.
import { parentPort } from "node:worker_threads";
import { Ajv, type ValidateFunction } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import type { Check, Verdict } from "./checker.js";

const options = { strict: false, validateFormats: false, logger: false } as const;
// Compiling a dialect's own schema is slow, so each is kept. A caller's schema gets an instance that is not.
const draft7 = new Ajv(options);
const draft2020 = new Ajv2020(options);
/** An answer is usually checked against the schema that was compiled last. */
let last: { text: string; validate: ValidateFunction } | undefined;

function compile(text: string): ValidateFunction {
  const { $schema, ...schema } = JSON.parse(text);
  const [Dialect, checker] = /draft-0\d/.test(String($schema)) ? [Ajv, draft7] : [Ajv2020, draft2020];
  const fault = checker.validateSchema(schema) ? undefined : checker.errors?.[0];
  if (fault) {
    const allowed = fault.params.allowedValues ? `: ${fault.params.allowedValues.join(", ")}` : "";
    throw new Error(`${fault.instancePath} ${fault.message}${allowed}`);
  }
  const compiler = new Dialect({
    ...options,
    meta: false,
    validateSchema: false,
    inlineRefs: false,
    code: { optimize: false },
  });
  // `$async` would make the validator return a promise, which always looks like a pass.
  const validate = compiler.compile({ ...schema, $async: false });
  // A schema that is only a reference to itself compiles, and then never ends.
  validate(null);
  return validate;
}

function judge({ schema, answer }: Check): Verdict {
  try {
    if (last?.text !== schema) last = { text: schema, validate: compile(schema) };
  } catch (error) {
    return { schemaFault: `is not a valid JSON Schema: ${(error as Error).message}` };
  }
  try {
    if (answer === undefined || last.validate(JSON.parse(answer))) return {};
    return {
      answerFault: `does not match the schema: ${draft7.errorsText(last.validate.errors, { dataVar: "answer" })}`,
    };
  } catch (error) {
    return {
      answerFault: error instanceof SyntaxError ? "is not JSON" : `cannot be checked: ${(error as Error).message}`,
    };
  }
}

// This is done first so that it does not count against the first schema's time.
draft2020.validateSchema({});
parentPort?.on("message", (job: Check) => parentPort?.postMessage(judge(job)));
parentPort?.postMessage("ready");
