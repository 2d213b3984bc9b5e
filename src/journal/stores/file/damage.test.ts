import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { journalPath } from "../../../../tests/support/journals.ts";
import { recordOf } from "../../../testing/journal-conformance-case.ts";
import { fileJournal } from "./journal.ts";

const records = [recordOf(1, "one"), recordOf(2, "two"), recordOf(3, "three")];

async function written(list = records) {
  const path = journalPath();
  const journal = fileJournal(path);
  for (const record of list) await journal.append(record);
  return { path, journal, text: readFileSync(path, "utf8") };
}

const inOrder = (text, order) => order.map((line) => `${text.split("\n")[line - 1]}\n`).join("");

test.each([
  ["a BOM", (text) => `\uFEFF${text}`],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["blank lines and spaces", (text) => `\n${text.replaceAll("\n", " \t\n\n  ")}`],
  ["no last newline", (text) => text.trimEnd()],
  ["a torn last line", (text) => `${text}{"v":1,"seq":4,"at":"20`],
  ["zeros left by a power cut", (text) => `${text}{"v":1,"se\0\0\0\0`],
])("a file with %s reads the same, is left alone by reading, and takes more", async (_, resave) => {
  const { path, journal, text } = await written();
  writeFileSync(path, resave(text));
  expect(await fileJournal(path).read(0)).toEqual(records);
  expect(readFileSync(path, "utf8")).toBe(resave(text));
  expect(await journal.append(recordOf(4))).toBe(true);
  expect(await journal.read(3)).toEqual([recordOf(4)]);
  expect(await fileJournal(path).read(0)).toEqual([...records, recordOf(4)]);
});

test("an append that loses its race leaves a torn line where it is", async () => {
  const { path, text } = await written();
  writeFileSync(path, text.slice(0, -20));
  expect(await fileJournal(path).append(recordOf(2))).toBe(false);
  expect(readFileSync(path, "utf8")).toBe(text.slice(0, -20));
});

test.each([
  ["an edited record", (text) => text.replace("two", "TWO"), 2, /was changed.*Restore/],
  ["an edited last record", (text) => text.replace("three", "3"), 3, /was changed/],
  ["an edited last record with no newline", (text) => text.replace("three", "3").trimEnd(), 3, /was changed/],
  ["an edit below blank lines", (text) => `\n\n${text.replace("two", "TWO")}`, 4, /was changed/],
  ["a record with no hash", (text) => `${text}${JSON.stringify(recordOf(4))}`, 4, /was changed/],
  ["a removed record", (text) => inOrder(text, [1, 3]), 2, /record 3 where 2 belongs/],
  ["a repeated record", (text) => inOrder(text, [1, 2, 2, 3]), 3, /record 2 where 3 belongs/],
  ["a cut line that is not the last", (text) => text.replace(/two.*/, ""), 2, /not a whole record/],
  ["text in place of the last newline", (text) => `${text.trimEnd()}x`, 3, /not a whole record/],
  ["lines that end in a lone CR", (text) => text.replaceAll("\n", "\r"), 1, /lone CR.*Convert/],
  ["lines joined into one", (text) => text.replaceAll("\n", " "), 1, /not a whole record/],
  ["a note at the end", (text) => `${text}checked by ops`, 4, /not a whole record/],
  ["a newer format", (text) => `${text}{"v":3,"seq":4}\n`, 4, /format 3.*Upgrade/],
  ["a newer format with no newline", () => '{"v":3,"seq":1}', 1, /format 3.*Upgrade/],
  ["a line of prose", () => "release notes", 1, /not a journal record.*Check the path/],
  ["a line of other JSON", () => '{"v":3,"name":"app"}', 1, /not a journal record/],
  ["indented JSON", () => '{\n  "name": "app"\n}\n', 1, /not a journal record/],
  ["zeros alone", () => "\0".repeat(512), 1, /not a journal record/],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le"), 1, /UTF-8/],
])("%s is refused with its line, and the file is left as it is", async (_, damage, line, message) => {
  const { path, text } = await written();
  const bytes = Buffer.from(damage(text));
  writeFileSync(path, bytes);
  for (const attempt of [(j) => j.read(0), (j) => j.append(recordOf(1)), (j) => j.append(recordOf(4))]) {
    const error = await attempt(fileJournal(path)).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "damaged", line, message: expect.stringMatching(message) });
    expect(error.message).toContain(`${path}: line ${line} `);
  }
  expect(readFileSync(path)).toEqual(bytes);
});

describe("a handle that is in use", () => {
  test("verifies everything again on read(0)", async () => {
    const { path, journal, text } = await written();
    writeFileSync(path, text.replace("one", "ONE"));
    await expect(journal.read(0)).rejects.toMatchObject({ code: "damaged", line: 1 });
  });

  test.each([
    ["shortened", async (path, text) => writeFileSync(path, inOrder(text, [1, 2])), 3],
    ["removed", async (path) => rmSync(path), 1],
    [
      "overwritten by a sound journal of the same size",
      async (path) => writeFileSync(path, (await written(records.with(1, recordOf(2, "TWO")))).text),
      2,
    ],
    [
      "edited and saved under its name",
      async (path, text) => {
        writeFileSync(`${path}~`, text.replace("one", "ONE"));
        renameSync(`${path}~`, path);
      },
      1,
    ],
  ])("notices a file that was %s", async (_, change, line) => {
    const { path, journal, text } = await written();
    await change(path, text);
    await expect(journal.read(3)).rejects.toMatchObject({ code: "damaged", line });
    await expect(journal.append(recordOf(4))).rejects.toMatchObject({ code: "damaged", line });
  });

  test("never mixes a removed journal with a new one, and goes on once the old one is restored", async () => {
    const { path, journal, text } = await written();
    rmSync(path);
    await expect(journal.read(0)).rejects.toMatchObject({ code: "damaged" });
    for (const seq of [1, 2, 3]) expect(await fileJournal(path).append(recordOf(seq, "new"))).toBe(true);
    await (await journal.lease()).release();
    await expect(journal.read(0)).rejects.toThrow(/replaced while in use.*calling fileJournal anew/);
    await expect(journal.append(recordOf(4))).rejects.toMatchObject({ code: "damaged" });
    writeFileSync(path, text);
    expect(await journal.append(recordOf(4))).toBe(true);
  });
});

test("bytes that are not UTF-8 cannot pass for the replacement character that they are read as", async () => {
  const { path } = await written([recordOf(1, "é \uFFFD 🚀")]);
  expect(await fileJournal(path).read(0)).toEqual([recordOf(1, "é \uFFFD 🚀")]);
  writeFileSync(path, readFileSync(path, "latin1").replace("\xEF\xBF\xBD", "\xFF"), "latin1");
  await expect(fileJournal(path).read(0)).rejects.toThrow(/line 1 was changed/);
});
