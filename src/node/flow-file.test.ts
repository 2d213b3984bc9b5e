import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { execute } from "../../tests/support/cli.ts";
import { folderWith } from "../../tests/support/folder.ts";
import { flowFile } from "./flow-file.ts";

test("a write follows a symlink, keeps the mode and the BOM, and leaves nothing behind", async () => {
  const folder = folderWith({ "real/p.yaml": "\ufeffa: 1\r\n" });
  const [real, link] = [join(folder, "real/p.yaml"), join(folder, "link.yaml")];
  chmodSync(real, 0o664);
  symlinkSync(real, link);
  const before = statSync(real).ino;
  const file = flowFile(link);
  await file.write(`${await file.read()}b: 2\r\n`);
  expect(readFileSync(real, "utf8")).toBe("\ufeffa: 1\r\nb: 2\r\n");
  expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o664]);
  expect(statSync(real).ino, "replaced whole, and not written in place").not.toBe(before);
  expect(readdirSync(join(folder, "real"))).toEqual(["p.yaml"]);
});

test.each([
  [0o444, "storage", "a"],
  [0o666, "", "b"],
])("in a folder that anyone may write, a file of mode %i gives %j and holds %j", async (mode, code, text) => {
  const folder = folderWith({ "p.yaml": "a" });
  const path = join(folder, "p.yaml");
  chmodSync(folder, 0o777);
  chmodSync(path, mode);
  // Root may write any file, so the writer is a process that gives that up.
  const script = `import { flowFile } from "holdpoint/node";
    if (process.getuid() === 0) process.setuid(65534);
    await flowFile(process.argv[1]).write("b").catch(({ code }) => process.stdout.write(code));`;
  const { stdout } = await execute([process.execPath, "--input-type=module", "-e", script, path], ".");
  expect([stdout, readFileSync(path, "utf8")]).toEqual([code, text]);
});

test.each([
  ["none.yaml", "no such file"],
  [".", "is not a regular file"],
  ["latin.yaml", "is not UTF-8"],
  ["large.yaml", "over the limit"],
])("%s is refused", async (name, message) => {
  const folder = folderWith({ "latin.yaml": new Uint8Array([0xe9, 10]), "large.yaml": "#".repeat(2 ** 22 + 1) });
  await expect(flowFile(join(folder, name)).read()).rejects.toThrow(message);
});

test("outputs are read only inside the project's folder", async () => {
  const files = { "app/out/a.md": "in", "app/..b": "in", "app/big": "x".repeat(300_000), "app-2/a.md": "out" };
  const folder = folderWith(files);
  symlinkSync("../app-2/a.md", join(folder, "app/file-link"));
  symlinkSync("../app-2", join(folder, "app/folder-link"));
  symlinkSync("out/a.md", join(folder, "app/own-link"));
  symlinkSync("app", join(folder, "alias"));
  const { readOutput } = flowFile(join(folder, "alias/p.yaml"));
  const expected = {
    in: ["out/a.md", "..b", "own-link", "out/../out/a.md", join(folder, "app/out/a.md")],
    outside: ["../app-2/a.md", "../none", join(folder, "app-2/a.md"), "file-link", "folder-link/a.md"],
    missing: ["out/none.md", "out/a.md/x"],
    unreadable: ["out", "a\0b"],
    large: ["big"],
  };
  for (const [result, paths] of Object.entries(expected)) {
    for (const path of paths) expect([path, ...Object.values(await readOutput(path))]).toEqual([path, result]);
  }
  expect(await flowFile(join(folder, "app/p.yaml"), { root: folder }).readOutput("app-2/a.md")).toEqual({
    text: "out",
  });
});
