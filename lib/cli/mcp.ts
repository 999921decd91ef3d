import { realpath, stat } from "node:fs/promises";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createEngine } from "../index.js";
import { isSystemFolder } from "../mcp/default-root.js";
import { createMcpServer } from "../mcp/server.js";
import { BoundedStdio, shortenError } from "../mcp/stdio.js";
import {
  createPdfTool,
  createReaderTools,
  loadConfig,
  PdfReferenceError,
  type ReaderToolOptions,
  skippedModels,
} from "../tool/index.js";
import { withDefaults } from "../tool/with-defaults.js";
import { parseArguments, positiveInteger, positiveNumber, UsageError } from "./arguments.js";
import { writeLine, writeNote } from "./output.js";

const flags = {
  root: { type: "string", multiple: true },
  config: { type: "string" },
  "allow-urls": { type: "boolean" },
  "allow-private-network": { type: "boolean" },
  "max-bytes-mb": { type: "string" },
  "max-reply-chars": { type: "string" },
  "max-reply-bytes": { type: "string" },
  "ocr-data-dir": { type: "string" },
  help: { type: "boolean", short: "h" },
} as const;

const help = `Usage: pdf-pincer mcp [flags]

A Model Context Protocol server on stdin and stdout, with pdf_read, pdf_search and pdf_outline, and with pdf if a
model is available.

  --root <folder>           Read only under it. May be repeated. Default: the working folder
  --allow-urls              Also read http(s) URLs, except at private addresses
  --allow-private-network   Read those too
  --config <file>           An openclaw.json, for the limits and the models
  --ocr-data-dir <folder>   Further .traineddata files, for OCR in other languages
  --max-bytes-mb <n>        The largest PDF. Default 10, or up to 100 if a call asks
  --max-reply-chars <n>     Characters of text in one reply. Default 30000
  --max-reply-bytes <n>     Bytes of one reply, with its images. Default 1000000`;

export async function runMcp(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, flags);
  if (values.help) return writeLine(help);
  if (positionals.length > 0) throw new UsageError(`Unexpected argument: ${positionals[0]}. Name a folder with --root`);
  if (!values.root && isSystemFolder(process.cwd())) {
    throw new UsageError(`The working folder is ${process.cwd()}. Name a folder with --root`);
  }

  const allowedRoots = await Promise.all((values.root ?? ["."]).map((root) => realFolder("root", root)));
  const allowPrivateNetwork = values["allow-private-network"];
  const config = values.config === undefined ? undefined : await loadConfig(values.config);
  const ocrDataDir = values["ocr-data-dir"];
  const maxMb = positiveNumber("max-bytes-mb", values["max-bytes-mb"]);
  const options: ReaderToolOptions = {
    workspaceDir: allowedRoots[0],
    allowedRoots,
    allowPrivateNetwork,
    engine: await createEngine({ ocrDataDir: ocrDataDir && (await realFolder("ocr-data-dir", ocrDataDir)) }),
    load: values["allow-urls"] || allowPrivateNetwork ? undefined : refuseUrls,
    // The operator's number is both the default and the most that a call may ask for.
    config: maxMb ? withDefaults(config, { pdfMaxBytesMb: maxMb, pdfMaxBytesCeilingMb: maxMb }) : config,
    maxReplyBytes: positiveInteger("max-reply-bytes", values["max-reply-bytes"]),
    maxReplyChars: positiveInteger("max-reply-chars", values["max-reply-chars"]),
  };
  const readers = createReaderTools(options);
  const asker = createPdfTool(options);
  for (const line of skippedModels(options)) writeNote(`Cannot use ${line}`);
  serveStdio(() => createMcpServer(asker ? [...readers, asker] : readers, allowedRoots), {
    transport: new BoundedStdio(),
    onerror: ({ message }) => writeNote(shortenError(message)),
  });
}

async function realFolder(flag: string, folder: string): Promise<string> {
  const path = await realpath(folder).catch(() => undefined);
  if (path && (await stat(path)).isDirectory()) return path;
  throw new UsageError(`--${flag} ${folder} is not a folder`);
}

const refuseUrls: ReaderToolOptions["load"] = (reference) => {
  if ("path" in reference) return undefined;
  const message = `${reference.pdf}: this server reads no URLs, as it was started without --allow-urls`;
  throw new PdfReferenceError("path-not-allowed", reference.pdf, message);
};
