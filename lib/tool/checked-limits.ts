import { Engine } from "../engine/engine.js";
import { PdfError } from "../engine/errors.js";
import { checkLanguages } from "../engine/ocr/models.js";
import { toOcrSettings } from "../engine/ocr/recognizer.js";
import type { PdfEngine } from "../engine/types.js";
import type { Config } from "../models/config.js";
import { PdfConfigError } from "../models/errors.js";
import { type Limits, limitsOf } from "../models/limits.js";

/** A misspelt language fails here, and not weeks later at the first scan. Only the engine knows which are at hand. */
export function checkedLimits(config: Config, engine: PdfEngine | undefined): Limits {
  const limits = limitsOf(config);
  const languages = toOcrSettings(limits.ocr)?.languages;
  // A host's own stand-in for an engine does not say where its models are.
  if (!languages || (engine && !(engine instanceof Engine))) return limits;
  try {
    checkLanguages(languages, engine?.ocrDataDir);
  } catch (cause) {
    if (!(cause instanceof PdfError)) throw cause;
    throw new PdfConfigError(`agents.defaults.pdfOcr cannot be used: ${cause.describe()}`, { cause });
  }
  return limits;
}
