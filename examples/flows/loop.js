// Runs an orchestration with a checkpoint after each workflow. Build first, then:
//
//   node examples/flows/loop.js [FOLDER]
//
// It works on a copy of progress.yaml. Save, or press Ctrl-D, and run it again on the same folder to resume.
import { cp, mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "holdpoint";
import { orchestrate } from "holdpoint/flows";
import { fileJournal, flowFile, terminalHost } from "holdpoint/node";

const folder = process.argv[2] ?? (await mkdtemp(join(tmpdir(), "billing-")));
for (const name of ["progress.yaml", "out"]) {
  await cp(new URL(name, import.meta.url), join(folder, name), { recursive: true, force: false });
}
const resume = `node examples/flows/loop.js ${folder}`;

async function workflow({ code, agent }, ctx) {
  if (code === "drop-old-tables") {
    await ctx.must({
      id: "migrate-drop-tables",
      condition: "you type drop",
      phrase: "drop",
      next: "drop the old tables",
      rationalizations: [{ excuse: "The backfill has run", reality: "A dropped table cannot be read again" }],
    });
  }
  const output_file = `out/${code}.md`;
  await ctx.step("write", () => writeFile(join(folder, output_file), `# ${code}\n\nDone by the ${agent}.\n`));
  return { output_file };
}

const file = flowFile(join(folder, "progress.yaml"));
const result = await run((ctx) => orchestrate(ctx, { file, workflow, resume, health: (session) => session }), {
  host: terminalHost(),
  journal: fileJournal(join(folder, "journal.jsonl")),
});
console.log(result.status === "done" ? result.value : `${result.status}. To go on: ${resume}`);
