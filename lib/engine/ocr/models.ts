// Finds the models at hand, and puts those that a call may use where workers can read them.

import { PdfFormatError } from "../errors.js";
import { addon, type ModelsHandle } from "../runtime/addon.js";
import { fs, join } from "../runtime/built-ins.js";
import { withSystemResources } from "../runtime/shared-pdf.js";
import { stripModel } from "./traineddata.js";

type ModelFile = { language: string; path: string };

/** It also reads the numbers on pages of other scripts. */
const firstLanguage = "eng";
/** The largest tessdata_fast file has 11 MB. */
const maxModelBytes = 64 * 2 ** 20;
/** Each holds a descriptor and a few megabytes. */
const maxKeptBundles = 4;
const bundles = new Map<string, Promise<ModelsHandle>>();

export const howToAddLanguage =
  "put its tessdata_fast .traineddata file in a folder, and name that as ocrDataDir or --ocr-data-dir";

const unusable = (path: string, detail: string, cause?: unknown) =>
  new PdfFormatError(`The OCR model ${path} cannot be used`, { detail, cause });

const foldersOf = (dataDir: string | undefined) => [addon.modelsFolder, ...(dataDir === undefined ? [] : [dataDir])];

function refuseFolder(folder: string, cause: NodeJS.ErrnoException): never {
  throw new PdfFormatError(`The folder of OCR models ${folder} cannot be read`, { detail: cause.code, cause });
}

const modelsIn = (folder: string, names: string[]): ModelFile[] =>
  names.sort().flatMap((name) => {
    const language = /^([\w-]+)\.traineddata$/i.exec(name)?.[1];
    return language ? [{ language, path: join(folder, name) }] : [];
  });

async function listFolder(folder: string): Promise<ModelFile[]> {
  return modelsIn(folder, await fs.promises.readdir(folder).catch((cause) => refuseFolder(folder, cause)));
}

/** Without `languages`, all that are listed. A later file takes the place of an earlier one. */
function choose(languages: readonly string[] | undefined, listed: ModelFile[]): ModelFile[] {
  const atHand = new Map(listed.map((file) => [file.language.toLowerCase(), file]));
  return [firstLanguage, ...new Set(languages ?? [firstLanguage, ...atHand.keys()])].map((language) => {
    const file = atHand.get(language);
    if (file) return file;
    throw new PdfFormatError(`There is no OCR model for the language ${JSON.stringify(language.slice(0, 40))}`, {
      detail: `those at hand are ${[...atHand.keys()].join(", ")}; to add one, ${howToAddLanguage}`,
    });
  });
}

/** Throws unless each language is at hand. It blocks, so it is for a program's start. */
export function checkLanguages(languages: readonly string[], dataDir: string | undefined): void {
  const listed = foldersOf(dataDir).flatMap((folder) => {
    try {
      return modelsIn(folder, fs.readdirSync(folder));
    } catch (cause) {
      return refuseFolder(folder, cause as Error);
    }
  });
  choose(languages, listed);
}

function sized(bytes: Buffer): Buffer[] {
  const length = Buffer.alloc(4);
  length.writeUInt32LE(bytes.length);
  return [length, bytes];
}

/** The models that one call may use. No file is read until a page needs them. */
export class Models {
  private constructor(
    private readonly files: readonly ModelFile[],
    private readonly wereNamed: boolean,
    /** Changes if any of the files does. */
    readonly key: string,
  ) {}

  /** Without `languages`, all at hand. One in `dataDir` takes the place of ours. */
  static async find(languages: readonly string[] | undefined, dataDir: string | undefined): Promise<Models> {
    const files = choose(languages, (await Promise.all(foldersOf(dataDir).map(listFolder))).flat());
    const versions = await Promise.all(files.map(versionOf));
    const { createHash } = process.getBuiltinModule("node:crypto");
    return new Models(files, languages !== undefined, createHash("sha256").update(`${versions}`).digest("base64url"));
  }

  load(): Promise<ModelsHandle> {
    const bundle = bundles.get(this.key) ?? this.#bundle();
    bundles.delete(this.key);
    bundles.set(this.key, bundle);
    if (bundles.size > maxKeptBundles) bundles.delete(bundles.keys().next().value as string);
    bundle.catch(() => bundles.delete(this.key));
    return bundle;
  }

  refusal({ language, reason }: { language: string; reason: string }): PdfFormatError {
    return unusable(this.files.find((file) => file.language === language)?.path ?? "", reason);
  }

  /** As ocr::listLanguages reads it. */
  async #bundle(): Promise<ModelsHandle> {
    const parts: Buffer[] = [];
    for (const { language, path } of this.files) {
      const model = stripModel(await fs.promises.readFile(path).catch(refuse(path)));
      // Tesseract's own folder also holds files for other work, such as osd.
      if (!model && (this.wereNamed || language === firstLanguage)) throw unusable(path, "it has no LSTM network");
      if (model) parts.push(...sized(Buffer.from(language)), ...sized(model));
    }
    return withSystemResources(() => addon.createModels(Buffer.concat(parts)));
  }
}

const refuse = (path: string) => (cause: NodeJS.ErrnoException) => {
  throw unusable(path, cause.code ?? cause.message, cause);
};

async function versionOf({ path }: ModelFile): Promise<string> {
  const stats = await fs.promises.stat(path).catch(refuse(path));
  if (!stats.isFile() || stats.size > maxModelBytes) throw unusable(path, "expected a file of at most 64 MB");
  return `${path} ${stats.size} ${stats.mtimeMs}`;
}
