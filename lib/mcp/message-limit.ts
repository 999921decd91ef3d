import { Transform } from "node:stream";

/** Far above any real call, and below the 10 MB at which the SDK closes the connection. */
export const maxMessageBytes = 4 * 2 ** 20;

const newline = 0x0a;
const keptBytes = 512;

// Clients write a request's id before or after its params, with only these two members beside it.
const member = /"(?:jsonrpc|method)"\s*:\s*"[^"]*"/.source;
const id = /"id"\s*:\s*(?:(-?\d+)|"([^"\\]*)")/.source;
const leadingId = new RegExp(`^\\s*\\{\\s*(?:${member}\\s*,\\s*)*${id}`);
const trailingId = new RegExp(`${id}(?:\\s*,\\s*${member})*\\s*\\}\\s*$`);

function idOf(start: Buffer, end: Buffer): string | number | undefined {
  const [, number, text] = leadingId.exec(start.toString()) ?? trailingId.exec(end.toString()) ?? [];
  return number === undefined ? text : Number(number);
}

/** Passes on each line whole. One that is too long is dropped, and `onTooLong` gets its id if that can be found. */
export function limitMessages(onTooLong: (id: string | number | undefined) => void): Transform {
  let pieces: Buffer[] = [];
  let length = 0;
  const add = (piece: Buffer) => {
    pieces.push(piece);
    length += piece.length;
    if (length <= maxMessageBytes) return;
    const line = Buffer.concat(pieces);
    pieces = [line.subarray(0, keptBytes), line.subarray(-keptBytes)];
  };
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf(newline, start) + 1;
        add(chunk.subarray(start, end || chunk.length));
        if (end === 0) break;
        if (length > maxMessageBytes) onTooLong(idOf(...(pieces as [Buffer, Buffer])));
        else this.push(Buffer.concat(pieces));
        [pieces, length, start] = [[], 0, end];
      }
      done();
    },
  });
}
