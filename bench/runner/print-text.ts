// A whole program that loads one library and prints a file's text.
import { readFileSync } from "node:fs";
import { loadOperation } from "./adapters.js";

const [adapter = "", name = "", path = "", pages] = process.argv.slice(2);
const operation = await loadOperation(adapter, name);
const { text = "" } = await operation({ path, pages: Number(pages), bytes: readFileSync(path) });
process.stdout.write(text);
