import { noRoom } from "./errors.js";
import { pathToFileURL } from "./runtime/built-ins.js";

export type Features = typeof import("./features.js");

let loading: Promise<Features> | undefined;
let failedPath: string | undefined;
let failures = 0;

/**
 * Loading these up front would add a third to the start of a program that reads plain text. A process can be out of
 * descriptors for a moment, and Node remembers a failed import for ever, so another try names the file by another URL.
 */
export function loadFeatures(): Promise<Features> {
  loading ??= (failedPath ? import(`${pathToFileURL(failedPath)}?${failures}`) : import("./features.js")).catch(
    (error: NodeJS.ErrnoException) => {
      loading = undefined;
      failedPath = error.path ?? failedPath;
      failures++;
      throw error.code === "EMFILE" || error.code === "ENFILE" ? noRoom(error) : error;
    },
  );
  return loading;
}
