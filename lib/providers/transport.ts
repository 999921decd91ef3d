import http, { type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import https from "node:https";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { codeOfStatus, ModelError, malformed } from "./errors.js";
import { StreamedBody } from "./streamed-body.js";
import type { Wire } from "./types.js";

// The SDKs add keys, organisations and custom headers from process.env whatever they are told, so only these pass.
const sdkHeaders = ["accept", "content-type", "user-agent", "anthropic-version"];
// Above a streamed reply of 128,000 tokens at one event a token.
const maxReplyBytes = 128 * 2 ** 20;

/**
 * Carries one request for an SDK. It uses node:http since fetch gives up on a silent server after five minutes,
 * which a local model can need. It follows no redirect, so a key goes to its own base URL alone.
 */
export class Transport implements Wire {
  /** The SDKs each wrap or swallow what their fetch throws, so the first failure is kept here. */
  failure?: ModelError;
  /** A reply that came whole though a stream was asked for, or the reverse. */
  otherForm?: Response;
  readonly #body = new StreamedBody();
  #request?: http.ClientRequest;
  #isAnswered = false;

  constructor(
    private readonly headers: Record<string, string>,
    private readonly streaming: boolean,
    private readonly signal: AbortSignal,
  ) {}

  readonly base64 = (bytes: Uint8Array) => this.#body.tokenFor(bytes);

  readonly fetch: Wire["fetch"] = async (input, init = {}) => {
    const url = new URL(String(input));
    try {
      return await this.#check(await this.#post(url, init), url);
    } catch (error) {
      throw this.#fail(error, url);
    }
  };

  /** Ends an upload that the server answered early, or a reply that was left unread. */
  close(): void {
    this.#request?.destroy();
  }

  #post(url: URL, init: RequestInit): Promise<IncomingMessage> {
    const { length, chunks } = this.#body.expand(String(init.body));
    const kept = [...new Headers(init.headers)].filter(([name]) => sdkHeaders.includes(name));
    const headers = { ...Object.fromEntries(kept), ...this.headers, "content-length": length };
    return new Promise((resolve, reject) => {
      const { request } = url.protocol === "https:" ? https : http;
      this.#request = request(url, { method: "POST", headers, signal: this.signal }, resolve).on("error", reject);
      Readable.from(chunks, { highWaterMark: 1 }).pipe(this.#request);
    });
  }

  async #check(response: IncomingMessage, url: URL): Promise<Response> {
    this.#isAnswered = true;
    const status = response.statusCode ?? 0;
    const type = response.headers["content-type"] ?? "no content type";
    const chunks = this.#read(response, url);
    if (status === 200 && this.streaming && !/json|html/.test(type)) {
      const stream = Readable.toWeb(Readable.from(chunks)) as ReadableStream<Uint8Array>;
      return new Response(stream, { headers: { "content-type": type } });
    }
    const body = await text(chunks);
    const json = parseJson(body);
    const said = explanation(json) ?? body;
    if (status < 200 || status > 299) {
      const facts = { status, retryAfterMs: retryAfterMs(response.headers) };
      throw new ModelError(codeOfStatus(status, body), `HTTP ${status}: ${said || http.STATUS_CODES[status]}`, facts);
    }
    if (json?.error) {
      // OpenRouter, for one, reports its upstream's failure in a 200.
      const inner = Number(json.error.code) || 500;
      throw new ModelError(codeOfStatus(inner, body), `the server reported an error: ${said}`, { status: inner });
    }
    if (!json && !type.includes("event-stream")) throw malformed(`it is neither JSON nor an event stream (${type})`);
    const whole = new Response(body, { headers: { "content-type": json ? "application/json" : type } });
    if (json && !this.streaming) return whole;
    this.otherForm = whole;
    throw malformed(`it cannot be read as ${type}`);
  }

  async *#read(response: IncomingMessage, url: URL): AsyncGenerator<Buffer> {
    let length = 0;
    try {
      for await (const chunk of response as AsyncIterable<Buffer>) {
        length += chunk.length;
        if (length > maxReplyBytes) throw malformed(`it is over ${maxReplyBytes} bytes`);
        yield chunk;
      }
    } catch (error) {
      throw this.#fail(error, url);
    }
  }

  #fail(error: unknown, url: URL): ModelError {
    const { message, code } = error as NodeJS.ErrnoException;
    const broken = `the connection to ${url.host} failed: ${message || code}`;
    // A server can close an idle connection just as it is used again, which says nothing about the model.
    const wasStale = code === "ECONNRESET" && this.#request?.reusedSocket && !this.#isAnswered;
    const facts = wasStale ? { retryAfterMs: 0 } : {};
    this.failure ??= error instanceof ModelError ? error : new ModelError("model_unavailable", broken, facts);
    return this.failure;
  }
}

type ErrorBody = { error?: { code?: unknown; message?: unknown }; message?: unknown };

function parseJson(body: string): ErrorBody | undefined {
  try {
    const json = JSON.parse(body);
    return typeof json === "object" ? (json ?? undefined) : undefined;
  } catch {
    return undefined;
  }
}

const explanation = (json?: ErrorBody) =>
  [json?.error?.message, json?.error, json?.message].find((value) => typeof value === "string");

function retryAfterMs({ "retry-after": value, "retry-after-ms": milliseconds }: IncomingHttpHeaders) {
  const waits = [Number(milliseconds), Number(value) * 1000, Date.parse(value ?? "") - Date.now()];
  const wait = waits.find((candidate) => !Number.isNaN(candidate));
  return wait === undefined ? undefined : Math.max(0, wait);
}
