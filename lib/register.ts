// Preload this, with NODE_OPTIONS=--import=…, and every import of clawpdf gets pdf-pincer.
import module from "node:module";
import { resolve } from "./resolve-clawpdf.js";

// Node 20 has only the interface that runs hooks on a thread of their own.
if ("registerHooks" in module && typeof module.registerHooks === "function") module.registerHooks({ resolve });
else module.register("./resolve-clawpdf.js", import.meta.url);
