// A whole program that loads one library and prints a file's text, for timing a cold start.
import { readFileSync } from "node:fs";
import { loadOperation } from "./adapters.js";

const [adapter = "", path = ""] = process.argv.slice(2);
const operation = await loadOperation(adapter, "text");
const { text = "" } = await operation({ path, pages: 1, bytes: readFileSync(path) });
process.stdout.write(text);
