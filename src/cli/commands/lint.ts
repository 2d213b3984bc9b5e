import { readSource } from "../../node/document/source.ts";
import { rowsOf } from "../../node/registry/read.ts";
import { defineCommand } from "../command.ts";
import { EXIT, usage } from "../exit.ts";
import { type Annotation, annotationsIn } from "../lint/annotations.ts";
import { lint } from "../lint/rules.ts";
import { textFiles } from "../lint/walk.ts";
import { counted, inert, print, printJson, tell } from "../output.ts";

export const command = defineCommand({
  operands: "PATH...",
  about: `Finds <!-- checkpoint:TIER id --> annotations in files and folders, skipping
what git ignores, and holds them against the registry. Prints each finding as
file:line: rule: message, and exits 1 if there is any.

Rules:
  unregistered   An annotation's id is not in the registry.
  tier-mismatch  An annotation's tier is not the registry's.
  bad-id         An id is badly formed. The corrected id is given.
  duplicate-id   The registry lists an id twice.
  unused         A registered checkpoint has no annotation.`,
  flags: {
    registry: { value: "FILE", help: "The registry: JSON, YAML or Markdown. Needed." },
    json: { help: "Print { annotations, findings } as JSON." },
  },
  async run(paths, flags) {
    if (!flags.registry) throw usage("--registry is missing: holdpoint lint --registry FILE PATH...");
    const registry = await readSource(flags.registry);
    const rows = await rowsOf(registry);
    const marks: Annotation[][] = [];
    for (const { name, text } of textFiles(paths)) marks.push(annotationsIn(name, text));
    const report = lint(registry.name, rows, marks.flat());
    const { annotations, findings } = report;
    if (flags.json) await printJson(report);
    else {
      const lines = findings.map(({ file, line, rule, message }) => inert(`${file}:${line}: ${rule}: ${message}`));
      if (lines.length > 0) await print(lines.join("\n"));
      tell(
        `${counted(annotations, "annotation")} in ${counted(marks.length, "file")}, ${counted(findings.length, "finding")}.`,
      );
    }
    return findings.length > 0 ? EXIT.no : EXIT.yes;
  },
});
