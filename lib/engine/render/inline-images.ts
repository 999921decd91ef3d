import { util } from "../runtime/built-ins.js";

export type InlineImageProtocol = "none" | "kitty" | "iterm";
export type InlineImageMode = InlineImageProtocol | "auto";

/** `data` is a PNG. `label` is printed above it. */
export type InlineImage = { data: Uint8Array; name: string; label?: string };

type Terminal = {
  mode: InlineImageMode;
  env: Record<string, string | undefined>;
  stdout: { write(chunk: string | Uint8Array): unknown; isTTY?: boolean; columns?: number };
};

type Placed = { png: Buffer; name: string; id: number; columns: number; rows: number };

/** The protocol that `mode` asks for or, in `auto`, that the terminal speaks. Always `none` off a TTY. */
export function resolveInlineImageProtocol({ mode, env, stdout }: Terminal): InlineImageProtocol {
  if (!stdout.isTTY) return "none";
  if (mode === "none" || mode === "kitty" || mode === "iterm") return mode;
  const isProgram = (name: RegExp) => name.test(env.TERM_PROGRAM ?? "");
  if (isProgram(/wezterm/i) || env.WEZTERM_EXECUTABLE) return "iterm";
  if (isProgram(/ghostty|konsole/i) || env.KONSOLE_VERSION) return "kitty";
  if (/xterm-kitty/i.test(env.TERM ?? "") || env.KITTY_WINDOW_ID) return "kitty";
  return isProgram(/iterm/i) || env.ITERM_SESSION_ID ? "iterm" : "none";
}

/** Draws the images in the terminal, one under another, if it can show them. */
export function renderInlineImages({ images, ...terminal }: Terminal & { images: InlineImage[] }): {
  rendered: number;
  protocol: InlineImageProtocol;
} {
  const protocol = resolveInlineImageProtocol(terminal);
  if (protocol === "none") return { rendered: 0, protocol };
  const columns = imageColumns(terminal);
  const sequence = protocol === "kitty" ? kittySequence : itermSequence;
  images.forEach(({ data, name, label = "" }, index) => {
    const png = Buffer.from(data);
    const rows = imageRows(png, columns);
    const caption = util.stripVTControlCharacters(label).replace(/\p{Cc}/gu, "");
    const image = sequence({ png, name, id: index + 1, columns, rows });
    terminal.stdout.write(`${caption && `${caption}\n`}${image}${"\n".repeat(rows + 1)}`);
  });
  return { rendered: images.length, protocol };
}

const within = (value: number, min: number, max: number) => Math.max(min, Math.min(value, max));

function imageColumns({ stdout, env }: Terminal): number {
  const widths = [stdout.columns ?? 0, Number(env.COLUMNS)];
  const width = widths.find((candidate) => Number.isFinite(candidate) && candidate > 0) ?? 80;
  return within(Math.floor(Math.floor(width) * 0.6), 16, 64);
}

/** A cell is about twice as tall as it is wide. */
function imageRows(png: Buffer, columns: number): number {
  const hasHeader = png.length >= 24 && png.toString("latin1", 0, 8) === "\x89PNG\r\n\x1a\n";
  const [width, height] = hasHeader ? [png.readUInt32BE(16), png.readUInt32BE(20)] : [];
  return width && height ? within(Math.round((columns / 2) * (height / width)), 4, 24) : 10;
}

/** Kitty takes 4,096 characters at a time; `m=1` says that more follow. */
function kittySequence({ png, id, columns, rows }: Placed): string {
  const chunks = png.toString("base64").match(/.{1,4096}/g) ?? [];
  return chunks
    .map((chunk, index) => {
      const more = `m=${Number(index < chunks.length - 1)}`;
      const keys = index === 0 ? `a=T,f=100,i=${id},${more},q=2,c=${columns},r=${rows},C=1` : more;
      return `\x1b_G${keys};${chunk}\x1b\\`;
    })
    .join("");
}

function itermSequence({ png, name, columns, rows }: Placed): string {
  const file = `name=${Buffer.from(name).toString("base64")};size=${png.length}`;
  const layout = `inline=1;preserveAspectRatio=1;width=${columns};height=${rows}`;
  return `\x1b]1337;File=${file};${layout}:${png.toString("base64")}\x1b\\`;
}
