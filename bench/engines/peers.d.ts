// What the adapters use of the peers, which are not among our dependencies.

declare module "@llamaindex/liteparse" {
  export class LiteParse {
    constructor(settings: object);
    parse(bytes: Uint8Array): Promise<{ text: string }>;
    screenshot(bytes: Uint8Array, pages: number[]): Promise<{ imageBuffer: Uint8Array }[]>;
  }
}

declare module "@firecrawl/pdf-inspector" {
  export function processPdf(bytes: Buffer, pages: number[]): { markdown?: string };
}

declare module "mupdf" {
  type Held<Methods> = Methods & { destroy(): void };
  export type Page = Held<{
    toStructuredText(): Held<{ asText(): string }>;
    toPixmap(matrix: number[], colours: object, alpha: boolean): Held<{ asPNG(): Uint8Array }>;
  }>;
  export const Document: { openDocument(bytes: Uint8Array, type: string): Held<{ loadPage(index: number): Page }> };
  export const Matrix: { scale(x: number, y: number): number[] };
  export const ColorSpace: { DeviceRGB: object };
}

declare module "pdfjs-dist/legacy/build/pdf.mjs" {
  export type Page = {
    getTextContent(): Promise<{ items: { str: string; hasEOL: boolean }[] }>;
    getViewport(options: { scale: number }): { width: number; height: number };
    render(options: object): { promise: Promise<void> };
  };
  export function getDocument(source: object): {
    promise: Promise<{ getPage(number: number): Promise<Page> }>;
    destroy(): Promise<void>;
  };
}

declare module "@napi-rs/canvas" {
  export function createCanvas(width: number, height: number): { encode(format: "png"): Promise<Uint8Array> };
}
