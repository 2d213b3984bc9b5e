import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildPlayground } from "./build.js";
import { serve } from "./serve.js";

try {
  const { values } = parseArgs({ options: { port: { type: "string", default: "4173" }, build: { type: "boolean" } } });
  const folder = join(import.meta.dirname, "dist");
  const files = await buildPlayground();
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of files) writeFileSync(join(folder, name), content);
  console.log(`Built the playground in ${folder}`);
  if (!values.build) console.log(`Serving ${(await serve(files, Number(values.port))).url} (Ctrl-C stops it)`);
} catch (error) {
  console.error(`${error.message}\nUsage: npm run playground -- [--port N] [--build]`);
  process.exitCode = 1;
}
