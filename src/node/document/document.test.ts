import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../tests/support/folder.ts";
import { readDocument } from "./document.ts";

test("a file is read with or without a BOM, and refused if it is too large, not UTF-8 or not there", async () => {
  const folder = folderWith({
    "bom.json": '\ufeff{"a": 1}',
    big: "#".repeat(4 * 1024 * 1024 + 1),
    latin: Buffer.from("a: é", "latin1"),
  });
  expect((await readDocument(join(folder, "bom.json"))).value).toEqual({ a: 1 });
  await expect(readDocument(join(folder, "big"))).rejects.toMatchObject({ code: "limit" });
  await expect(readDocument(join(folder, "latin"))).rejects.toThrow("Save it as UTF-8");
  await expect(readDocument(join(folder, "none"))).rejects.toThrow("no such file");
  await expect(readDocument(folder)).rejects.toThrow("is a folder");
});
