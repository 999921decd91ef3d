import { createEngine } from "../index.js";
import { knownProviders } from "../models/catalog.js";
import { readJson5 } from "../models/config-file.js";
import { compileAnswerSchema } from "../tool/ask/schema/answer-schema.js";
import {
  createPdfTool,
  type JsonSchema,
  loadConfig,
  type PdfToolArguments,
  PdfToolError,
  type PdfToolOptions,
  type Progress,
  skippedModels,
} from "../tool/index.js";
import { parseArguments, passwordFlags, positiveNumber, readPassword, UsageError } from "./arguments.js";
import { printPreview } from "./ask-preview.js";
import { writeJson, writeLine, writeNote, writeText } from "./output.js";
import { expandPaths } from "./paths.js";

export const askFlags = {
  prompt: { type: "string" },
  pages: { type: "string" },
  "all-pages": { type: "boolean" },
  explore: { type: "boolean" },
  images: { type: "boolean" },
  "no-images": { type: "boolean" },
  extract: { type: "boolean" },
  schema: { type: "string" },
  model: { type: "string" },
  config: { type: "string" },
  "ocr-data-dir": { type: "string" },
  "max-bytes-mb": { type: "string" },
  "allow-private-network": { type: "boolean" },
  "dry-run": { type: "boolean" },
  "output-dir": { type: "string" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  ...passwordFlags,
} as const;

const keyVariables = [...knownProviders.values()].flatMap((known) => (known.defaultModel ? known.keyVariables[0] : []));
export const howToAddAKey = `Set one of ${keyVariables.join(", ")}, or name a config file with --config.`;

const help = `Usage: pdf-pincer ask <file|URL>... [--prompt <text>]

Asks a model about up to ten PDFs. The answer goes to stdout, and what was left out to stderr.
${howToAddAKey}

  --prompt <text>           Default: Analyze this PDF document.
  --pages <list>            Such as 1,3,7-9. With Anthropic or Google it needs --extract
  --all-pages               Cover every selected page, in batches
  --explore                 Let the model search, read and zoom by itself
  --images, --no-images     Show every page with a figure, or no page at all
  --extract                 Send extracted pages, even to a model that takes PDFs whole
  --password <text>, --password-file <file>
  --schema <file|JSON>      Answer with JSON that matches this JSON Schema
  --model <provider/model>
  --config <file>           An openclaw.json, in JSON or JSON5
  --ocr-data-dir <dir>      Further .traineddata files, for OCR in other languages
  --max-bytes-mb <n>        Size limit for each PDF. Default 10
  --allow-private-network   Admit URLs that lead to private addresses
  --dry-run                 Show what the model would get. Needs no key
  --output-dir <dir>        With --dry-run, write the images there
  --json                    Print the whole result, with its details`;

export async function runAsk(argv: string[]): Promise<void> {
  const { values, positionals } = parseArguments(argv, askFlags);
  if (values.help) return writeLine(help);
  if (positionals.length === 0 || positionals.includes("-")) throw new UsageError("ask requires a PDF's path or URL");
  if (values["output-dir"] && !values["dry-run"]) throw new UsageError("--output-dir requires --dry-run");
  if (values.images && values["no-images"]) throw new UsageError("--images and --no-images exclude each other");

  const pdfs = await expandPaths(positionals);
  const args: PdfToolArguments = {
    pdfs,
    prompt: values.prompt,
    pages: values.pages,
    password: await readPassword(values),
    model: values.model,
    maxBytesMb: positiveNumber("max-bytes-mb", values["max-bytes-mb"]),
    extract: values.extract,
    explore: values.explore,
    images: values["no-images"] ? false : values.images,
    allPages: values["all-pages"],
    schema: values.schema === undefined ? undefined : await readSchema(values.schema),
  };
  const options: PdfToolOptions = {
    config: values.config === undefined ? undefined : await loadConfig(values.config),
    engine: await createEngine({ ocrDataDir: values["ocr-data-dir"] }),
    allowPrivateNetwork: values["allow-private-network"],
    // Whoever types a Windows network path means it.
    allowedRoots: pdfs,
    workspaceOnly: false,
  };
  if (values["dry-run"]) return printPreview(args, options, { json: values.json, outputDir: values["output-dir"] });
  return printAnswer(args, options, values.json);
}

async function readSchema(source: string): Promise<JsonSchema | string> {
  // The tool itself reads a schema that is given as its JSON.
  if (source.trimStart().startsWith("{")) return source;
  const schema = (await readJson5(source, "schema")) as JsonSchema | null;
  if (schema?.constructor !== Object || Object.keys(schema).length === 0) {
    throw new UsageError(`${source} must hold a JSON Schema object, such as { "type": "object" }`);
  }
  await compileAnswerSchema(schema).catch((cause) => {
    throw new UsageError(`${source}: ${cause.message}`, { cause });
  });
  return schema;
}

async function printAnswer(args: PdfToolArguments, options: PdfToolOptions, json = false): Promise<void> {
  // A model named on the command line is enough, even where nothing else resolves.
  const named = { ...options, sessionModel: args.model ?? undefined };
  const tool = createPdfTool(options) ?? createPdfTool(named);
  if (!tool || !args.model) for (const line of skippedModels(named)) writeNote(`Cannot use ${line}`);
  if (!tool) throw new PdfToolError("no_model", `No model is available. ${howToAddAKey} --dry-run needs neither.`);

  let lineIsOpen = false;
  const onText = (text: string) => {
    lineIsOpen = !text.endsWith("\n");
    writeText(text);
  };
  const onProgress = ({ pagesDone, pagesTotal }: Progress) => writeNote(`Read ${pagesDone} of ${pagesTotal} pages`);
  // JSON is printed only once it has been validated.
  const streams = !json && !args.schema;
  const result = await tool.execute(args, { onText: streams ? onText : undefined, onProgress }).finally(() => {
    if (lineIsOpen) writeText("\n");
  });

  const { content, details } = result;
  if (details.error) throw new UsageError(content[0].text);
  if (!streams) writeJson(json ? result : details.json);
  for (const { provider, model, error } of details.attempts) writeNote(`${provider}/${model} failed: ${error}`);
  for (const step of details.steps ?? [])
    writeNote(`Round ${step.round}: ${step.tool} ${JSON.stringify(step.arguments)}`);
  if (content[1]) writeNote(content[1].text);
}
