import { z } from "zod";
import { countPages } from "../../engine/pages/ranges.js";
import type { Box } from "../../engine/types.js";
import { field, fromJson } from "../arguments.js";
import { PdfToolError } from "../errors.js";
import { type ReadReply, type ReadRequest, writeReply } from "./read-reply.js";
import { imageLimitsOf } from "./reply-room.js";

const fractionRule = "must be a fraction of the page, from 0 to 1";
const fraction = z.number(fractionRule).min(0, fractionRule).max(1, fractionRule);
const start = fraction.refine((value) => value !== 1, "must be below 1, or the region is off the page");
const size = fraction.refine((value) => value !== 0, "must be above 0");

/** Models send numbers as text, and those that must fill every field send zeros or nulls for no region. */
function repairRegion(value: unknown): unknown {
  const region = fromJson(value);
  if (typeof region !== "object" || region === null) return region;
  const entries = Object.entries(region).map(([name, side]) => [name, fromJson(side)]);
  return entries.some(([, side]) => side) ? Object.fromEntries(entries) : undefined;
}

export const regionField = field(
  z
    .object({ x: start, y: start, width: size, height: size }, "must be an object: { x, y, width, height }")
    .describe("Zooms in on part of one page. Fractions of the page, from 0 to 1, measured from its top left."),
  repairRegion,
);

/** One part of one page as an image alone. The page's text would not say which of it lies in that part. */
export async function readRegion(region: Box, request: ReadRequest): Promise<ReadReply> {
  const { session, limits } = request.call;
  if (countPages(request.selected) !== 1) {
    throw new PdfToolError("invalid_argument", 'region needs exactly one page in pages, such as pages: "3"');
  }
  if (request.images === false) {
    throw new PdfToolError("invalid_argument", "region gives an image, so it cannot go with images: false");
  }
  const page = request.selected[0]?.[0] as number;
  return writeReply(await session.zoom(page, region, imageLimitsOf(limits)), request);
}
