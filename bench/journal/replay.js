// A program that imports holdpoint and replays a journal. It has no host, so every answer must come from the file.
import { writeSync } from "node:fs";
import { fileJournal } from "../../dist/node.js";
import { approveRefunds } from "./workflow.js";

await approveRefunds(Number(process.argv[3]), { journal: fileJournal(process.argv[2]) });
writeSync(1, JSON.stringify(process.resourceUsage()));
