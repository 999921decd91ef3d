// What happens to files on their way to a reader.
import { deflateSync } from "node:zlib";

export const edit = (pdf: Buffer, change: (text: string) => string) =>
  Buffer.from(change(pdf.toString("latin1")), "latin1");

/** Ends the file `offset` bytes into the last occurrence of `text`. */
export const cutAt = (pdf: Buffer, text: string, offset = 0) => pdf.subarray(0, pdf.lastIndexOf(text) + offset);

export const behindJunk = (pdf: Buffer, bytes = 2048) => Buffer.concat([Buffer.alloc(bytes, "junk "), pdf]);

export const withoutHeader = (pdf: Buffer) => pdf.subarray(pdf.indexOf("%PDF") + "%PDF-1.7\n".length);

/** As a transfer in text mode leaves it. */
export const withCrLf = (pdf: Buffer) => edit(pdf, (text) => text.replaceAll("\n", "\r\n"));

/** Overwrites the file's `index`th stream from a share of its length on, and moves nothing. */
export function withRuinedStream(pdf: Buffer, index: number, fromShare = 0, byte = 0xff): Buffer {
  const match = [...pdf.toString("latin1").matchAll(/(?<=>>\nstream\n).*?(?=\nendstream)/gs)][index];
  if (!match) throw new Error(`The file has no stream ${index}`);
  const { length } = match[0];
  return Buffer.from(pdf).fill(byte, match.index + Math.floor(length * fromShare), match.index + length);
}

/** Adds a revision that replaces one object, as saving a filled form does. */
export function withUpdate(pdf: Buffer, number: number, body: string): Buffer {
  const [, entries, previous] = /trailer\n<<(.*)>>\nstartxref\n(\d+)/.exec(pdf.toString("latin1")) ?? [];
  const object = `${number} 0 obj\n${body}\nendobj\n`;
  const table = `xref\n${number} 1\n${String(pdf.length).padStart(10, "0")} 00000 n \n`;
  const end = `trailer\n<<${entries} /Prev ${previous} >>\nstartxref\n${pdf.length + object.length}\n%%EOF\n`;
  return edit(pdf, (text) => text + object + table + end);
}

/** The file as far as its table, with its objects other than streams packed into one, as most writers now have them. */
export function packedAndCut(pdf: Buffer): Buffer {
  let [offsets, packed, count] = ["", "", 0];
  const streams = edit(cutAt(pdf, "\nxref"), (text) =>
    text.replace(/(\d+) 0 obj\n(.*?)\nendobj/gs, (whole, number, body) => {
      if (body.endsWith("endstream")) return whole;
      offsets += `${number} ${packed.length} `;
      packed += `${body}\n`;
      count++;
      return "";
    }),
  );
  const data = deflateSync(offsets + packed).toString("latin1");
  const entries = `/Type /ObjStm /N ${count} /First ${offsets.length} /Filter /FlateDecode /Length ${data.length}`;
  return edit(streams, (text) => `${text}\n999 0 obj\n<< ${entries} >>\nstream\n${data}\nendstream\nendobj\n1000 0 ob`);
}
