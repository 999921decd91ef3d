import { type JSONRPCMessage, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { limitMessages, maxMessageBytes } from "./message-limit.js";

const maxErrorChars = 2000;

/** An error may quote what the client sent. Its start and its end say what went wrong. */
export const shortenError = (message: string) =>
  message.length > maxErrorChars
    ? `${message.slice(0, maxErrorChars / 2)} … ${message.slice(-maxErrorChars / 4)}`
    : message;

/** Standard input and output. A message that is too long gets an error, and the server goes on. */
export class BoundedStdio extends StdioServerTransport {
  constructor() {
    const input = limitMessages((id) => {
      const message = `The message is over ${maxMessageBytes / 2 ** 20} MB. Name a PDF by its path, and not by its content`;
      const error = { code: ProtocolErrorCode.InvalidRequest, message };
      this.send({ jsonrpc: "2.0", id, error }).catch((failure) => this.onerror?.(failure));
    });
    super(process.stdin.on("error", (error) => input.destroy(error)).pipe(input));
  }

  override send(message: JSONRPCMessage): Promise<void> {
    if (!("error" in message)) return super.send(message);
    return super.send({ ...message, error: { ...message.error, message: shortenError(message.error.message) } });
  }

  override close(): Promise<void> {
    // Input that still flowed would keep the process alive.
    process.stdin.unpipe().pause();
    return super.close();
  }
}
