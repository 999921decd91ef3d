import { PdfFormatError } from "../errors.js";
import { addon } from "../runtime/addon.js";

export type EncodePngOptions = { width: number; height: number; compress?: boolean };

function checked(rgba: Uint8Array, { width, height }: EncodePngOptions): [Uint8Array, number, number] {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throw new PdfFormatError("PNG dimensions must be positive integers");
  }
  const expected = width * height * 4;
  if (rgba.byteLength !== expected)
    throw new PdfFormatError(`RGBA buffer has ${rgba.byteLength} bytes; expected ${expected}`);
  // Canvases give a Uint8ClampedArray.
  return [new Uint8Array(rgba.buffer, rgba.byteOffset, expected), width, height];
}

const deflated = async (rgba: Uint8Array, options: EncodePngOptions) => addon.encodePng(...checked(rgba, options));

/** Lossless. The pixels are read before this returns, and deflated off the event loop. */
export function encodePng(rgba: Uint8Array, options: EncodePngOptions & { compress: false }): Uint8Array;
export function encodePng(rgba: Uint8Array, options: EncodePngOptions & { compress?: true }): Promise<Uint8Array>;
export function encodePng(rgba: Uint8Array, options: EncodePngOptions): Uint8Array | Promise<Uint8Array> {
  return options.compress === false ? addon.encodeStoredPng(...checked(rgba, options)) : deflated(rgba, options);
}
