import { pace } from "../../engine/runtime/pace.js";
import { malformed } from "../errors.js";

// Above a streamed reply of 128,000 tokens at one event a token.
const maxStreamBytes = 128 * 2 ** 20;
/** What is parsed in one go: a whole reply, or one event. Above 128,000 tokens with every character escaped. */
const maxMessageBytes = 4 * 2 ** 20;
/** The SDKs parse all the events of a chunk without a pause. */
const sliceBytes = 8 * 1024;

/** A reply's body in small slices, between which other work runs. It fails as soon as it is too long. */
export async function* slicesOf(body: AsyncIterable<Buffer>, contentType: string): AsyncGenerator<Buffer> {
  const isLines = contentType.includes("ndjson");
  const eventEnds = isLines ? ["\n"] : /json|html/.test(contentType) ? [] : ["\n\n", "\r\n\r\n", "\r\r"];
  let streamBytes = 0;
  let messageBytes = 0;
  for await (const chunk of body) {
    for (let start = 0; start < chunk.length; start += sliceBytes) {
      const slice = chunk.subarray(start, start + sliceBytes);
      streamBytes += slice.length;
      messageBytes = eventEnds.some((end) => slice.includes(end)) ? 0 : messageBytes + slice.length;
      if (streamBytes > maxStreamBytes) throw malformed(`it is over ${maxStreamBytes} bytes`);
      if (messageBytes > maxMessageBytes) throw malformed(`it has a message of over ${maxMessageBytes} bytes`);
      await pace();
      yield slice;
    }
  }
}

/** It reads nothing ahead, so that the pauses between slices are also the reader's. */
export function streamOf(slices: AsyncIterator<Buffer>): ReadableStream<Uint8Array> {
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>) => {
    const { done, value } = await slices.next();
    if (done) controller.close();
    else controller.enqueue(value);
  };
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}

export async function textOf(slices: AsyncIterable<Buffer>): Promise<string> {
  const read: Buffer[] = [];
  let length = 0;
  for await (const slice of slices) {
    length += slice.length;
    if (length > maxMessageBytes) throw malformed(`it is over ${maxMessageBytes} bytes`);
    read.push(slice);
  }
  return new TextDecoder().decode(Buffer.concat(read));
}
