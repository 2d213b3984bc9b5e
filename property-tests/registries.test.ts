import * as fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { annotationsIn } from "../src/cli/lint/annotations.ts";
import { lint } from "../src/cli/lint/rules.ts";
import { HoldpointError } from "../src/common/error.ts";
import { rowsOf } from "../src/node/registry/read.ts";

const tier = fc.constantFrom("MUST", "SHOULD", "MAY");
const id = fc.stringMatching(/^ship(-[a-z][a-z0-9]{0,4}){1,2}$/);
const prose = fc.stringMatching(/^[A-Za-zé][a-z é|,.+]{0,20}[a-z]$/);
const entries = fc.uniqueArray(
  fc.record(
    { id, tier, command: fc.constant("ship"), description: prose, rationale: prose },
    { noNullPrototype: true },
  ),
  { selector: (entry) => entry.id, minLength: 1, maxLength: 6 },
);

const style = fc.record({
  columns: fc.shuffledSubarray(["ID", "Command", "Description", "Tier", "Rationale"], { minLength: 5 }),
  mark: fc.constantFrom("", "`", "**", "_"),
  lower: fc.boolean(),
  edges: fc.boolean(),
  newline: fc.constantFrom("\n", "\r\n"),
  around: fc.constantFrom("", "Some text.", "# Title\n", "| Tier | Means |\n|---|---|\n| MUST | stop |\n"),
});

function table(list, { columns, mark, lower, edges, newline, around }) {
  const row = (cells) => (edges ? `| ${cells.join(" | ")} |` : cells.join(" | "));
  const cased = (text) => (lower ? text.toLowerCase() : text);
  const cell = (text, column) =>
    column === "ID" || column === "Tier" ? mark + cased(text) + mark : text.replaceAll("|", "\\|");
  const rows = list.map((entry) => row(columns.map((column) => cell(entry[column.toLowerCase()], column))));
  return [around, row(columns.map(cased)), row(columns.map(() => "---")), ...rows, around]
    .join("\n")
    .replaceAll("\n", newline);
}

const read = async (name, text) => (await rowsOf({ name, text })).map(({ entry }) => entry);

test("a registry reads the same however it is written", async () => {
  await fc.assert(
    fc.asyncProperty(entries, style, async (list, how) => {
      expect(await read("r.md", table(list, how))).toEqual(list);
      expect(await read("r.json", JSON.stringify(list))).toEqual(list);
      expect(await read("r.yaml", stringify(Object.fromEntries(list.map(({ id, ...rest }) => [id, rest]))))).toEqual(
        list,
      );
    }),
  );
});

test("a damaged registry is read, or refused with our error", async () => {
  const damage = fc.string({ unit: fc.constantFrom(..."|\n-:[]{}`\\ x"), maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(entries, style, fc.nat(), fc.nat(6), damage, async (list, how, at, cut, put) => {
      for (const [name, text] of [
        ["r.md", table(list, how)],
        ["r.yaml", stringify(list)],
      ]) {
        const damaged = text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut);
        const result = await read(name, damaged).catch((error) => error);
        if (!(result instanceof HoldpointError))
          for (const entry of result) expect(entry.tier).toMatch(/^(MUST|SHOULD|MAY)$/);
      }
    }),
  );
});

test("every annotation is found on its line, and judged by the registry", async () => {
  const line = fc.record({
    pick: fc.nat(8),
    tier,
    before: fc.string({ unit: "grapheme" }),
    after: fc.constantFrom("", " ", " — why ", ": note "),
  });
  await fc.assert(
    fc.asyncProperty(entries, fc.array(line), async (list, lines) => {
      const text = lines
        .map(
          ({ pick, tier, before, after }) =>
            `${before}<!-- checkpoint:${tier} ${list[pick]?.id ?? "stray-one"}${after}-->`,
        )
        .join("\n");
      const report = lint(
        "r.json",
        await rowsOf({ name: "r.json", text: JSON.stringify(list) }),
        annotationsIn("a.md", text),
      );
      expect(report.annotations).toBe(lines.length);
      expect(report.findings.map(({ rule, line, id }) => `${rule} ${rule === "unused" ? id : line}`)).toEqual([
        ...lines.flatMap(({ pick, tier }, index) =>
          list[pick]?.tier === tier ? [] : `${list[pick] ? "tier-mismatch" : "unregistered"} ${index + 1}`,
        ),
        ...list.filter((_, index) => !lines.some(({ pick }) => pick === index)).map(({ id }) => `unused ${id}`),
      ]);
    }),
  );
});
