// `holdpoint lint` as a whole process, on a tree of 500 files and on one ten times as large.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const CHECKPOINTS = 200;
const FILES_IN_A_FOLDER = 20;
const PROSE = "Read the plan, carry out the next task, and say what changed. <!-- a comment -->\n".repeat(50);

const cli = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));

function treeOf(count) {
  const root = mkdtempSync(join(tmpdir(), "holdpoint-"));
  const rows = Array.from({ length: CHECKPOINTS }, (_, n) => `| build-step-${n} | build | MUST |`);
  writeFileSync(join(root, "registry.md"), ["| ID | Command | Tier |", "|---|---|---|", ...rows].join("\n"));
  writeFileSync(join(root, ".gitignore"), Array.from({ length: 100 }, (_, n) => `*.kind${n}`).join("\n"));
  for (let n = 0; n < count; n++) {
    const folder = join(root, "commands", String(Math.floor(n / FILES_IN_A_FOLDER)));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${n}.md`), `${PROSE}<!-- checkpoint:MUST build-step-${n % CHECKPOINTS} -->\n${PROSE}`);
  }
  return root;
}

for (const count of [500, 5000]) {
  const cwd = treeOf(count);
  const times = Array.from({ length: 5 }, () => {
    const start = performance.now();
    const { status, stdout } = spawnSync(process.execPath, [cli, "lint", "--json", "--registry", "registry.md", "."], {
      cwd,
    });
    if (status !== 0 || JSON.parse(stdout).annotations !== count) throw new Error(`lint gave ${status}: ${stdout}`);
    return performance.now() - start;
  }).sort((a, b) => a - b);
  rmSync(cwd, { recursive: true });
  const [least, , median, , most] = times.map((time) => time.toFixed(0));
  console.log(`${String(count).padStart(5)} files of 8 kB: ${median} ms (${least} to ${most})`);
}
