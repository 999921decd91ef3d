import { z } from "zod";
import { parsePageRanges } from "../engine/pages/ranges.js";
import type { JsonSchema } from "../providers/types.js";
import { PdfToolError } from "./errors.js";

export const maxPdfs = 10;
const maxIssuesNamed = 10;

/** Models fill the fields that they do not need with null or something empty. */
const isEmpty = (value: unknown) =>
  value == null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);

/** An optional field. `repair` turns the other forms that models send into the declared one. */
export function field<Schema extends z.ZodType>(schema: Schema, repair = (value: unknown) => value) {
  return z.preprocess((value) => (isEmpty(value) ? undefined : repair(value)), schema.optional());
}

/** Models often send a number, a boolean, a list or an object as its JSON. */
export function fromJson(value: unknown): unknown {
  try {
    const parsed = typeof value === "string" ? JSON.parse(value) : value;
    return isEmpty(parsed) ? undefined : parsed;
  } catch {
    return String(value).trim() || undefined;
  }
}

const text = z.string("must be a string");
/** For a value that an error or a result may quote. A refinement stays out of the declared schema. */
const shortText = (maxChars: number) =>
  text.refine((value) => value.length <= maxChars, `must be at most ${maxChars} characters`);
const flag = z.boolean("must be true or false");
export const digits = (value: unknown) => (typeof value === "number" ? String(value) : value);
const isJsonList = (value: unknown) => typeof value === "string" && value.trim().startsWith("[");
const listOf = (value: unknown) => [isJsonList(value) ? fromJson(value) : value].flat().filter((item) => item != null);

export const pagesField = field(
  shortText(10_000).describe('Page numbers from 1, such as "1-5" or "1,3,7-9".'),
  (value) => {
    const pages = digits(Array.isArray(value) ? value.join(",") : value);
    return typeof pages === "string" && /^\s*(all)?\s*$/i.test(pages) ? undefined : pages;
  },
);

const passwordField = field(shortText(1024).describe("The password of an encrypted PDF."), digits);

export const pdfArguments = z.object(
  {
    pdf: field(text.describe("One PDF: a path, or a file://, http(s):// or media://inbound/ URL.")),
    pdfs: field(z.array(text, "must be a list").describe(`Several PDFs, ${maxPdfs} at most.`), listOf),
    prompt: field(text.describe("What to ask about the PDFs.")),
    pages: pagesField,
    password: passwordField,
    model: field(shortText(200).trim().describe("A provider/model to ask in place of the usual one.")),
    maxBytesMb: field(
      z.number("must be a number").positive("must be greater than 0").describe("The size limit for each PDF, in MB."),
      fromJson,
    ),
    extract: field(
      flag.describe("Send extracted pages and not the file, so that pages and password work with every model."),
      fromJson,
    ),
    allPages: field(flag.describe("Read every selected page, however many, in batches. It costs more."), fromJson),
    images: field(
      flag.describe(
        "true shows every page with a chart or picture; false shows none. Default: those that matter most.",
      ),
      fromJson,
    ),
    explore: field(
      flag.describe("Let the model search, read and zoom by itself, for hard questions on long PDFs. It costs more."),
      fromJson,
    ),
    schema: field(
      z.looseObject({}, "must be a JSON Schema object").describe("A JSON Schema for the answer."),
      fromJson,
    ),
  },
  "must be an object",
);

/** Gemini's function declarations answer 400 to any keyword outside their subset of OpenAPI. */
const portableKeywords = new Set(
  "type description enum items properties required anyOf minimum maximum minLength maxLength minItems maxItems".split(
    " ",
  ),
);

/** The JSON Schema that a model is shown: the declared forms only, in keywords that every provider takes. */
export function parametersOf(schema: z.ZodType): JsonSchema {
  const { $schema, ...parameters } = z.toJSONSchema(schema, {
    override({ jsonSchema }) {
      for (const [keyword, value] of Object.entries(jsonSchema)) {
        if (!portableKeywords.has(keyword) || isEmpty(value)) delete jsonSchema[keyword];
      }
    },
  });
  return parameters;
}

export const pdfParameters = () => parametersOf(pdfArguments);

export function parseWith<Schema extends z.ZodType>(schema: Schema, args: unknown): z.output<Schema> {
  const result = schema.safeParse(args ?? {});
  if (result.success) return result.data;
  const issues = result.error.issues.map(({ path, message }) => `${z.core.toDotPath(path) || "arguments"} ${message}`);
  throw new PdfToolError("invalid_argument", issues.slice(0, maxIssuesNamed).join("; "));
}

export type Arguments = ReturnType<typeof parsePdfArguments>;

/** Models also put a list where one PDF is declared. */
const acceptedArguments = pdfArguments.extend({
  pdf: field(z.union([text, z.array(text)], "must be a string"), (value) =>
    isJsonList(value) ? listOf(value) : value,
  ),
});

export function parsePdfArguments(args: unknown) {
  const { pdf = "", pdfs = [], prompt, pages, ...rest } = parseWith(acceptedArguments, args);
  const inputs = [pdf, pdfs]
    .flat()
    .map((input) => input.trim())
    .filter(Boolean);
  if (inputs.length === 0) {
    throw new PdfToolError("invalid_argument", "pdf required: provide a path or URL to a PDF document");
  }
  return {
    ...rest,
    inputs,
    prompt: prompt?.trim() ? prompt : "Analyze this PDF document.",
    pages: pages === undefined ? undefined : parsePageRanges(pages),
  };
}
