import { chmodSync, chownSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyOfBuild, execute } from "../../tests/support/cli.ts";
import { emptyFolder } from "../../tests/support/folder.ts";

function installed() {
  const folder = emptyFolder();
  const dist = copyOfBuild(folder);
  const home = join(folder, "home");
  mkdirSync(home);
  writeFileSync(join(folder, "gate.yaml"), "kind: confirm\nquestion: Déployer 🚀?\n");
  const compiled = join(dist, "compiled");
  return {
    dist,
    home,
    compiled,
    kept: () => readdirSync(compiled).map((name) => join(compiled, name)),
    ask: (reply) =>
      execute(["env", `HOME=${home}`, process.execPath, "dist/cli.cjs", "ask", "gate.yaml"], folder, `${reply}\n`),
  };
}

const answered = (code) => ({ code, stderr: expect.stringContaining("Déployer 🚀?") });

test("a command keeps its compiled code beside the program, for its owner alone, and nothing in the home", async () => {
  const { ask, kept, home } = installed();
  expect(await ask("y")).toMatchObject(answered(0));
  expect(kept().join()).toContain("start.cjs");
  for (const file of kept()) expect(statSync(file).mode & 0o077).toBe(0);
  expect(await ask("n")).toMatchObject(answered(1));
  expect(readdirSync(home)).toEqual([]);
});

test("compiled code does not outlive a change to its source, even one of the same length", async () => {
  const { ask, kept, dist } = installed();
  expect((await ask("y")).stdout).toContain('"timestamp"');
  const before = kept();
  for (const name of readdirSync(join(dist, "cli"))) {
    const file = join(dist, "cli", name);
    writeFileSync(file, readFileSync(file, "utf8").replaceAll("timestamp", "TIMESTAMP"));
  }
  expect((await ask("y")).stdout).toContain('"TIMESTAMP"');
  expect(kept().filter((file) => before.includes(file))).toEqual([]);
});

test.each([
  ["is not compiled code", (file) => writeFileSync(file, "rubbish")],
  ["others could have written", (file) => chmodSync(file, 0o666)],
])("a file that %s is replaced", async (_, spoil) => {
  const { ask, kept } = installed();
  await ask("y");
  kept().forEach(spoil);
  expect(await ask("n")).toMatchObject(answered(1));
  for (const { size, mode } of kept().map((file) => statSync(file))) {
    expect([size > 100, mode & 0o077]).toEqual([true, 0]);
  }
});

test("a command works the same where nothing can be kept", async () => {
  const { ask, compiled, home } = installed();
  writeFileSync(compiled, "");
  expect(await ask("y")).toMatchObject(answered(0));
  expect(await ask("n")).toMatchObject(answered(1));
  expect(readdirSync(home)).toEqual([]);
});

test.runIf(process.getuid?.() === 0)("root leaves no files in another user's installation", async () => {
  const { ask, dist } = installed();
  chownSync(dist, 12345, 12345);
  expect(await ask("y")).toMatchObject(answered(0));
  expect(readdirSync(dist)).not.toContain("compiled");
});
