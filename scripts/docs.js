// Rewrites the parts of the docs that are pictures of the product: `npm run docs`.
import { readFileSync, writeFileSync } from "node:fs";
import { generatedPages } from "./generated-pages.js";

for (const [file, text] of generatedPages()) {
  if (readFileSync(file, "utf8") === text) continue;
  writeFileSync(file, text);
  console.log(`Rewrote ${file.pathname}`);
}
