// A running `pdf-pincer mcp`, through the official client.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { cli, type Operation, unlimited } from "../runner/protocol.js";
import { readArguments, textOf } from "./read-call.js";

const client = new Client({ name: "benchmark", version: "1" });
const args = [cli, "mcp", "--root", "/", "--max-reply-chars", `${unlimited}`];
await client.connect(new StdioClientTransport({ command: process.execPath, args }));

export const read: Operation = async (job) => {
  const { content, isError } = await client.callTool({ name: "pdf_read", arguments: readArguments(job) });
  if (isError) throw new Error(textOf(content));
  return { text: textOf(content) };
};
