import { type Size, scaled } from "./size.js";

export type PixelBudget = {
  /** Pixels a point, when there is room. */
  scale: number;
  /** The least that stays legible. */
  minScale: number;
  maxPixels: number;
  maxDimension: number;
};

export type PlannedImage = Size & { shrunk: boolean };

const letterArea = 612 * 792;
/** Keeps a side that should be a whole number of pixels from being rounded up to one more. */
const justUnder = 1 - 2 ** -32;

export const pixelsOf = ({ width, height }: Size) => width * height;
const sizeAt = (page: Size, scale: number) => scaled(page, scale * justUnder);

function scaleRange(page: Size, budget: PixelBudget): { min: number; max: number } {
  const max = Math.min(budget.scale, budget.maxDimension / Math.max(page.width, page.height));
  return { min: Math.min(max, budget.minScale * Math.min(1, Math.sqrt(letterArea / pixelsOf(page)))), max };
}

/** The fewest pixels that a page may be given. */
export const floorPixels = (page: Size, budget: PixelBudget) => pixelsOf(sizeAt(page, scaleRange(page, budget).min));

/** The greatest value from `low` to `high` that passes, given that `low` does. */
function greatest(low: number, high: number, passes: (value: number) => boolean): number {
  if (passes(high)) return high;
  let [good, bad] = [low, high];
  for (let step = 0; step < 48; step++) {
    const middle = (good + bad) / 2;
    if (passes(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

/**
 * Sizes for as many of the pages, from the first, as fit at the floor. They share the budget evenly, and what small
 * pages do not need goes to the others.
 */
export function planImages(pages: readonly Size[], budget: PixelBudget): PlannedImage[] {
  const fitting = [];
  let floorTotal = 0;
  for (const page of pages) {
    const floor = floorPixels(page, budget);
    floorTotal += floor;
    if (floorTotal > budget.maxPixels) break;
    const range = scaleRange(page, budget);
    fitting.push({ page, floor, ...range, ceiling: pixelsOf(sizeAt(page, range.max)) });
  }
  return shareOut(fitting, budget);
}

type Claim = { page: Size; floor: number; ceiling: number; min: number; max: number };

function shareOut(claims: readonly Claim[], budget: PixelBudget): PlannedImage[] {
  const allowance = ({ floor, ceiling }: Claim, share: number) => Math.max(floor, Math.min(ceiling, Math.floor(share)));
  const share = greatest(
    0,
    budget.maxPixels,
    (candidate) => claims.reduce((sum, claim) => sum + allowance(claim, candidate), 0) <= budget.maxPixels,
  );
  return claims.map((claim) => {
    const fits = (scale: number) => pixelsOf(sizeAt(claim.page, scale)) <= allowance(claim, share);
    const scale = greatest(claim.min, claim.max, fits);
    return { ...sizeAt(claim.page, scale), shrunk: scale < budget.scale - 1e-9 };
  });
}
