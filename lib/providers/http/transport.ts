import http, { type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import https from "node:https";
import { Readable } from "node:stream";
import { ModelError, malformed } from "../errors.js";
import { loginOf } from "../redact.js";
import { serverError } from "../server-errors.js";
import type { Credentials, Wire } from "../types.js";
import { proxyAgentFor } from "./proxy.js";
import { slicesOf, streamOf, textOf } from "./reply-body.js";
import { StreamedBody } from "./streamed-body.js";

// The SDKs add keys, organisations and custom headers from process.env whatever they are told, so only these pass.
const sdkHeaders = ["accept", "content-type", "user-agent", "anthropic-version"];

/**
 * Carries one request for an SDK. It uses node:http since fetch gives up on a silent server after five minutes,
 * which a local model can need. It follows no redirect, so a key goes to its own server alone.
 */
export class Transport implements Wire {
  /** The SDKs each wrap or swallow what their fetch throws, so the first failure is kept here. */
  failure?: ModelError;
  /** A reply that came whole though a stream was asked for, or the reverse. */
  otherForm?: Response;
  readonly #body = new StreamedBody();
  #request?: http.ClientRequest;
  #reject?: (reason: unknown) => void;
  #isAnswered = false;

  /** The key must already be among the headers. */
  constructor(
    private readonly credentials: Omit<Credentials, "key">,
    private readonly streaming: boolean,
    private readonly signal: AbortSignal,
  ) {}

  readonly base64 = (bytes: Uint8Array) => this.#body.tokenFor(bytes);

  readonly fetch: Wire["fetch"] = async (input, init = {}) => {
    const url = new URL(String(input));
    url.search = [this.credentials.url.search, url.search].flatMap((search) => search.slice(1) || []).join("&");
    try {
      return await this.#check(await this.#send(url, init), url);
    } catch (error) {
      throw this.#fail(error, url);
    }
  };

  /** Ends an upload that the server answered early, or a reply that was left unread. */
  readonly close = (): void => {
    this.signal.removeEventListener("abort", this.close);
    this.#request?.destroy();
    // A request that is waiting for a proxy's tunnel does not report its end.
    this.#reject?.(this.signal.reason);
  };

  #send(url: URL, { method = "GET", body, headers: offered }: RequestInit): Promise<IncomingMessage> {
    const { proxy, extraBody } = this.credentials;
    const json = body && extraBody ? JSON.stringify(withDefaults(JSON.parse(String(body)), extraBody)) : body;
    const { length, chunks } = this.#body.expand(String(json ?? ""));
    const kept = [...new Headers(offered)].filter(([name]) => sdkHeaders.includes(name));
    const headers = { ...Object.fromEntries(kept), ...this.credentials.headers, "content-length": length };
    const agent = proxy && proxyAgentFor(url, proxy);
    const options = { method, headers, agent, auth: loginOf(this.credentials.url) };
    this.signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const { request } = url.protocol === "https:" ? https : http;
      // Not Node's own `signal` option, whose error can reach a socket that has gone back to the pool, uncaught.
      this.signal.addEventListener("abort", this.close);
      this.#reject = reject;
      this.#request = request(url, options, resolve).on("error", reject);
      Readable.from(chunks, { highWaterMark: 1 }).pipe(this.#request);
    });
  }

  async #check(response: IncomingMessage, url: URL): Promise<Response> {
    this.#isAnswered = true;
    const status = response.statusCode ?? 0;
    const type = response.headers["content-type"] ?? "no content type";
    const slices = this.#read(response, type, url);
    const isStream = /event-stream|ndjson/.test(type) || (this.streaming && !/json|html/.test(type));
    const reply =
      status === 200 && isStream
        ? new Response(streamOf(slices), { headers: { "content-type": type } })
        : wholeReply(response, await textOf(slices), type);
    if (isStream === this.streaming) return reply;
    this.otherForm = reply;
    throw new OtherForm();
  }

  async *#read(response: IncomingMessage, type: string, url: URL): AsyncGenerator<Buffer> {
    try {
      yield* slicesOf(response, type);
    } catch (error) {
      throw this.#fail(error, url);
    }
  }

  #fail(error: unknown, url: URL): Error {
    if (error instanceof OtherForm) return error;
    const { message, code } = error as NodeJS.ErrnoException;
    const { proxy } = this.credentials;
    const broken = `the connection to ${url.host}${proxy ? ` through ${proxy.host}` : ""} failed: ${message || code}`;
    // A server can close an idle connection just as it is used again, which says nothing about the model.
    const wasStale = code === "ECONNRESET" && this.#request?.reusedSocket && !this.#isAnswered;
    const facts = wasStale ? { retryAfterMs: 0 } : {};
    this.failure ??= error instanceof ModelError ? error : new ModelError("model_unavailable", broken, facts);
    return this.failure;
  }
}

/** Stops the SDK from reading a reply in the form that it asked for. */
class OtherForm extends Error {}

function wholeReply({ statusCode: status = 0, headers }: IncomingMessage, body: string, type: string): Response {
  const json = parseJson(body);
  const said = explanation(json) ?? body;
  if (status < 200 || status > 299) {
    const message = `HTTP ${status}: ${said || http.STATUS_CODES[status]}`;
    throw serverError(message, body, { status, retryAfterMs: retryAfterMs(headers) });
  }
  // OpenRouter, for one, reports its upstream's failure in a 200.
  if (json?.error) {
    throw serverError(`the server reported an error: ${said}`, body, { status: Number(json.error.code) || 500 });
  }
  if (!json) throw malformed(`it is neither JSON nor an event stream (${type})`);
  return new Response(body, { headers: { "content-type": "application/json" } });
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Adds the fields that a body lacks, at any depth. What the request itself says stands. */
function withDefaults(body: unknown, defaults: unknown): unknown {
  if (!isRecord(body) || !isRecord(defaults)) return body;
  const own = Object.entries(body).map(([name, value]) => [name, withDefaults(value, defaults[name])]);
  return { ...defaults, ...Object.fromEntries(own) };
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
