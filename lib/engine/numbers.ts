import { PdfError } from "./errors.js";

export function positiveNumber(name: string, value: number): number {
  if (Number.isFinite(value) && value > 0) return value;
  throw new PdfError("budget", `${name} must be a finite positive number`, { detail: `got ${String(value)}` });
}

/** Rounds down, but not to 0. */
export const positiveCount = (name: string, value: number) => Math.max(1, Math.floor(positiveNumber(name, value)));

export function count(name: string, value: number): number {
  if (Number.isFinite(value) && value >= 0) return Math.floor(value);
  throw new PdfError("budget", `${name} must be a finite non-negative number`, { detail: `got ${String(value)}` });
}

/** As good as no limit, and safe for timers and native clocks. */
const maxMs = 2 ** 31 - 1;
export const milliseconds = (name: string, value: number) => Math.min(maxMs, positiveCount(name, value));
