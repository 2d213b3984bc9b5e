// The least that any reader of a journal does: read the file, and parse and hash each line.
import { createHash } from "node:crypto";
import { readFileSync, writeSync } from "node:fs";

for (const line of readFileSync(process.argv[2], "utf8").split("\n")) {
  if (line === "") continue;
  JSON.parse(line);
  createHash("sha256").update(line).digest("hex");
}
writeSync(1, JSON.stringify(process.resourceUsage()));
