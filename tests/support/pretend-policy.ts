import { loadDocument } from "../../src/documents/document.ts";
import { judge } from "../../src/guard/rules/judge.ts";
import { parseRules } from "../../src/guard/rules/parse.ts";
import { pretendDisk } from "./pretend-disk.ts";

const FILES = ["/app/src/a.ts", "/app/docs/a.md", "/far/away/file", "/home/.bashrc"];

/** A policy at /app/holdpoint.yaml on a disk in memory, and its judgement of calls that are made in /app. */
export async function pretendPolicy(policy: object, links = {}, files = FILES) {
  const [file, disk] = ["/app/holdpoint.yaml", pretendDisk(files, links)];
  const rules = parseRules(await loadDocument({ name: file, text: JSON.stringify(policy, null, 1) }), file, disk);
  const call = (tool: string, input, more?) => judge(rules, { tool, input, cwd: "/app", ...more }, { disk });
  const line = (command: string) => call("Bash", { command });
  return { rules, disk, call, line, write: (path: string) => call("Write", { path, content: "" }) };
}
