import type { Block, Box, RenderedPage } from "../../engine/types.js";

type Colour = readonly [red: number, green: number, blue: number];

export const colours: Record<Block["kind"], { name: string; rgb: Colour }> = {
  heading: { name: "red", rgb: [213, 40, 40] },
  paragraph: { name: "blue", rgb: [0, 102, 204] },
  item: { name: "teal", rgb: [0, 140, 150] },
  code: { name: "brown", rgb: [140, 86, 40] },
  table: { name: "green", rgb: [20, 140, 50] },
  figure: { name: "purple", rgb: [140, 60, 190] },
  note: { name: "orange", rgb: [225, 120, 0] },
  running: { name: "grey", rgb: [120, 120, 120] },
};

const white: Colour = [255, 255, 255];
/** 0 to 9, each as five rows of three dots. A row is an octal digit. */
const digits = ["75557", "26227", "71747", "71717", "55711", "74717", "74757", "71111", "75757", "75717"];

/** Draws each block's boxes, its number in the reading order and a table's cells onto the image of its page. */
export function drawBlocks(image: RenderedPage, pixelsPerPoint: number, blocks: readonly Block[]): void {
  const canvas = new Canvas(image, pixelsPerPoint);
  for (const { kind, boxes, rows = [] } of blocks) {
    const { rgb } = colours[kind];
    for (const cell of rows.flat()) {
      if (cell.header) canvas.fill(cell.box, rgb, 0.2);
      canvas.outline(cell.box, rgb, 0.4);
    }
    for (const box of boxes) {
      canvas.fill(box, rgb, 0.06);
      canvas.outline(box, rgb, 1);
    }
  }
  // Last, so that no box covers a number.
  for (const [index, { kind, boxes }] of blocks.entries()) {
    for (const box of boxes) canvas.label(index + 1, box, colours[kind].rgb);
  }
}

/** Takes points, and leaves out what falls beyond the image. */
class Canvas {
  constructor(
    private readonly image: RenderedPage,
    private readonly scale: number,
  ) {}

  fill({ x, y, width, height }: Box, colour: Colour, opacity = 1): void {
    const { image, scale } = this;
    const [left, top] = [Math.round(x * scale), Math.round(y * scale)];
    const right = Math.min(image.width, Math.max(left + 1, Math.round((x + width) * scale)));
    const bottom = Math.min(image.height, Math.max(top + 1, Math.round((y + height) * scale)));
    for (let row = Math.max(0, top); row < bottom; row++) {
      for (let column = Math.max(0, left); column < right; column++) {
        for (const channel of [0, 1, 2] as const) {
          const at = (row * image.width + column) * 4 + channel;
          image.rgba[at] = (image.rgba[at] as number) * (1 - opacity) + colour[channel] * opacity;
        }
      }
    }
  }

  outline(box: Box, colour: Colour, thickness: number): void {
    for (const y of [box.y, box.y + box.height - thickness]) this.fill({ ...box, y, height: thickness }, colour);
    for (const x of [box.x, box.x + box.width - thickness]) this.fill({ ...box, x, width: thickness }, colour);
  }

  /** Beside the box's top left corner. */
  label(number: number, box: Box, colour: Colour): void {
    const dot = Math.max(1, Math.round(1.4 * this.scale)) / this.scale;
    const shapes = Array.from(String(number), (digit) => digits[Number(digit)] as string);
    const width = (4 * shapes.length + 1) * dot;
    const left = Math.max(0, box.x - width);
    this.fill({ x: left, y: box.y, width, height: 7 * dot }, colour);
    for (const [place, shape] of shapes.entries()) {
      for (const [row, dots] of Array.from(shape, Number).entries()) {
        for (const column of [0, 1, 2].filter((one) => dots & (4 >> one))) {
          this.fill(
            { x: left + (1 + 4 * place + column) * dot, y: box.y + (1 + row) * dot, width: dot, height: dot },
            white,
          );
        }
      }
    }
  }
}
