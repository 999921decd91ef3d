import systemPaths, { basename, type PlatformPath, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { showPath, showUrl } from "../engine/input/show-url.js";
import { type Env, expandHome } from "../environment.js";
import { shortened } from "../shortened.js";
import { PdfReferenceError } from "./errors.js";
import { isForeignShare, isWindows, windowsPathFault, withoutLongPathPrefix } from "./path-rules.js";

/** What may be read. */
export type ReferencePolicy = {
  /** Relative paths start here. Default: the working directory. */
  workspaceDir?: string;
  /** Refuse files outside the workspace, `allowedRoots` and the inbound store. Default: true if `allowedRoots` is set. */
  workspaceOnly?: boolean;
  allowedRoots?: readonly string[];
  /** `media://inbound/<id>` is the file `<mediaDir>/inbound/<id>`. */
  mediaDir?: string;
  /** Read only under `root`, and refuse URLs. */
  sandbox?: { root: string };
  /** Admit URLs that lead to private addresses: all of them, or those in a list of addresses and CIDR ranges. */
  allowPrivateNetwork?: boolean | readonly string[];
  /** Time allowed for one download, with its redirects. Default 60,000. */
  fetchTimeoutMs?: number;
  /** A host's own reader. What it takes on, it alone judges; `undefined` leaves a reference to the rules above. */
  load?: (reference: Reference, limits: { maxBytes: number; signal?: AbortSignal }) => Promise<Buffer> | undefined;
  /** `~` is its `HOME`, or on Windows its `USERPROFILE`. */
  env?: Env;
};

export type LoadOptions = {
  maxBytes: number;
  signal?: AbortSignal;
  /** Told how many bytes the file takes so far, before they are read. It throws if there is no room. */
  hold?: (bytes: number) => void;
};

export type FileReference = {
  /** How results and errors name it: an absolute path, a URL or a `media://` URI. */
  pdf: string;
  path: string;
  /** The real file must lie under one of these. Absent when it may lie anywhere. */
  roots?: string[];
  rewrittenFrom?: string;
};

export type UrlReference = { pdf: string; url: URL };
export type Reference = FileReference | UrlReference;

/** Twice the longest path, and what HTTP servers take as a whole header. */
const maxReferenceChars = 16_384;
const maxShownChars = 200;
const maxNameChars = 120;
/** No quotation mark or look-alike of one, and nothing invisible. */
const ordinaryName = /^(?:(?![\u02b0-\u02ff]|['’]{2})[\p{L}\p{M}\p{N}\p{Pd} _.,'’()[\]+&#@%=~（）【】、・])*$/u;

/** Says where a reference points, without touching the disk or the network. `paths` is `path.win32` or `path.posix`. */
export function parseReference(input: string, policy: ReferencePolicy, paths = systemPaths): Reference {
  const text = input.trim().replace(/^media\s*:(?!\/\/)\s*/i, "");
  const hasDrive = (isWindows(paths) ? /^[a-z]:/i : /^[a-z]:[\\/](?!\/)/i).test(text);
  const scheme = hasDrive ? undefined : /^([a-z][a-z\d+.-]*):/i.exec(text)?.[1]?.toLowerCase();
  if (text.length > maxReferenceChars && scheme !== "data") {
    const shown = shortened(showPath(text.slice(0, maxReferenceChars)), maxShownChars);
    throw new PdfReferenceError(
      "invalid-path",
      shown,
      `The reference is over ${maxReferenceChars} characters: ${shown}`,
    );
  }
  if (hasDrive || (scheme === undefined && showPath(text) === text)) return parsePath(text, policy, paths);
  if (scheme === "file") return parsePath(pathOfFileUrl(text, paths), policy, paths);
  if (scheme === "media") return parseInbound(text, policy, paths);
  if (scheme === "http" || scheme === "https") return parseUrl(text, policy);
  // A data: URL can hold a whole file.
  const shown = shortened(scheme === "data" ? text : showUrl(text), maxShownChars);
  const message = `Unsupported PDF reference: ${shown}. Use a file path, file:// URL, or http(s) URL.`;
  throw new PdfReferenceError("unsupported_pdf_reference", shown, message);
}

/**
 * The file's own name, which is all that a model learns of where it is kept. A stranger may have chosen it, so one that
 * could end its quotes, or is long enough to be a speech, is run together into one word.
 */
export function fileName(reference: Reference): string {
  const name = "path" in reference ? basename(reference.path) : nameInUrl(reference.url);
  if (name.length <= maxNameChars && ordinaryName.test(name)) return name;
  return name.slice(-maxNameChars).replace(/(?:[^\p{L}\p{M}\p{N}.]|[\u02b0-\u02ff])+/gu, "_");
}

function nameInUrl({ pathname, hostname }: URL): string {
  const last = posix.basename(pathname);
  return (percentDecode(last) ?? last) || hostname;
}

/** Where a host puts an attachment in a sandbox. */
export const stagedPath = (root: string, name: string, paths = systemPaths) =>
  paths.join(root, "media", "inbound", name);

function parsePath(text: string, policy: ReferencePolicy, paths: PlatformPath): FileReference {
  if (text.includes("\0")) throw new PdfReferenceError("invalid-path", text, `Invalid path: ${JSON.stringify(text)}`);
  const { sandbox, workspaceDir, allowedRoots, mediaDir } = policy;
  const isConfined = sandbox || (policy.workspaceOnly ?? allowedRoots !== undefined);
  const base = absolutePath(sandbox?.root ?? workspaceDir ?? ".", policy, paths);
  const path = absolutePath(text, policy, paths, base);
  const others = sandbox ? [] : [...(allowedRoots ?? []), ...(mediaDir ? [`${mediaDir}/inbound`] : [])];
  const roots = [base, ...others.map((root) => absolutePath(root, policy, paths))];
  if (isWindows(paths)) checkWindowsPath(path, roots, paths);
  return { pdf: path, path, ...(isConfined && { roots }) };
}

function checkWindowsPath(path: string, roots: readonly string[], paths: PlatformPath): void {
  const fault = windowsPathFault(path);
  if (fault) throw new PdfReferenceError("invalid-path", path, `Invalid path: ${path} (${fault})`);
  if (!isForeignShare(path, roots, paths)) return;
  throw new PdfReferenceError("path-not-allowed", path, `Network path is not under an allowed directory: ${path}`);
}

export function absolutePath(path: string, { env }: ReferencePolicy = {}, paths = systemPaths, base = "."): string {
  const expanded = expandHome(path, env, paths);
  return paths.resolve(base, isWindows(paths) ? withoutLongPathPrefix(expanded) : expanded);
}

function pathOfFileUrl(text: string, paths: PlatformPath): string {
  try {
    return fileURLToPath(text, { windows: isWindows(paths) });
  } catch (cause) {
    const shown = showUrl(text);
    throw new PdfReferenceError("invalid-path", shown, `Invalid file URL: ${shown} (${(cause as Error).message})`);
  }
}

function parseInbound(uri: string, policy: ReferencePolicy, paths: PlatformPath): FileReference {
  const [, location, encodedId = ""] = /^media:\/\/([^/@?#]+)\/([^?#]*)$/i.exec(uri) ?? [];
  if (location && location.toLowerCase() !== "inbound") {
    throw new PdfReferenceError("path-not-allowed", uri, `Unsupported media URI location: ${location} (in ${uri})`);
  }
  const id = percentDecode(encodedId);
  if (!id || /^\.\.?$|[/\\\0]/.test(id) || (isWindows(paths) && windowsPathFault(`\\${id}`))) {
    throw new PdfReferenceError("invalid-path", showUrl(uri), `Invalid media URI: ${showUrl(uri)}`);
  }
  if (policy.sandbox) {
    const root = absolutePath(policy.sandbox.root, policy, paths);
    const path = stagedPath(root, id, paths);
    return { pdf: path, path, roots: [root], rewrittenFrom: uri };
  }
  if (!policy.mediaDir) throw new PdfReferenceError("invalid-path", uri, `${uri} cannot be read: mediaDir is not set`);
  const inbound = paths.join(absolutePath(policy.mediaDir, policy, paths), "inbound");
  return { pdf: uri, path: paths.join(inbound, id), roots: [inbound] };
}

function parseUrl(text: string, policy: ReferencePolicy): UrlReference {
  const pdf = showUrl(text);
  if (policy.sandbox) {
    throw new PdfReferenceError("path-not-allowed", pdf, `Sandboxed PDF tool does not allow remote URLs. (${pdf})`);
  }
  if (!URL.canParse(text)) throw new PdfReferenceError("invalid-path", pdf, `Invalid URL: ${pdf}`);
  return { pdf, url: new URL(text) };
}

function percentDecode(text: string): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}
