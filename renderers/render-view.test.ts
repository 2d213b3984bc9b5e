import { describe, expect, test } from "vitest";
import { WRITING_BY_TERMINAL } from "../property-tests/hard-text.ts";
import { screenOf } from "../tests/support/screen.ts";
import { renderView } from "./index.ts";
import { displayWidth } from "./width.ts";

const FORMATS = ["box", "plain", "markdown", "html"];
const viewOf = (...blocks) => ({ title: "T", sections: [blocks] });
const paragraph = (text) => ({ block: "paragraph", text });
/** The lines of the one section, without the frame. */
const body = (blocks, width = 44) =>
  renderView(viewOf(...blocks), { width })
    .split("\n")
    .slice(4, -2)
    .map((line) => line.slice(2, -1).trimEnd());

const release = {
  icon: "V",
  title: "Release 2.4",
  sections: [
    [
      { block: "heading", text: "CHECKS" },
      { block: "fields", fields: [{ label: "Tests", value: "212 passed", tone: "good" }] },
      { block: "fields", fields: [{ label: "Rollback", value: "restore the last snapshot, then restart" }] },
      { block: "table", columns: ["Step", "Time"], rows: [["Migrate", "4 min"]] },
      {
        block: "meter",
        rows: [
          { label: "Coverage", ratio: 0.8, text: "80/100" },
          { label: "Docs", ratio: 0.05, text: "5/100", flagged: true },
        ],
      },
    ],
  ],
  footer: [
    {
      block: "panel",
      title: "Options",
      blocks: [
        {
          block: "list",
          items: [
            { marker: "A", text: ["Ship ", { glyph: "dash" }, " to every region at once, today"] },
            { marker: "?", text: "Other..." },
          ],
        },
      ],
    },
  ],
};

test.each(FORMATS)("the %s format", (format) => {
  expect(`\n${renderView(release, { width: 44, format })}\n`).toMatchSnapshot();
});

describe("the frame", () => {
  test("a title alone is a box of three lines", () => {
    expect(renderView({ title: "Done", sections: [[]], footer: [] }, { width: 20, ascii: true })).toBe(
      "+------------------+\n| Done             |\n+------------------+",
    );
  });

  test("a title of 40 Chinese characters wraps in 40 columns", () => {
    const lines = renderView({ icon: "V", title: "漢".repeat(40), sections: [] }, { width: 40 }).split("\n");
    expect(lines.slice(1, -1)).toEqual([
      `│ [V] ${"漢".repeat(16)} │`,
      `│     ${"漢".repeat(16)} │`,
      `│     ${"漢".repeat(8)}${" ".repeat(16)} │`,
    ]);
  });

  test.each(Object.entries(WRITING_BY_TERMINAL))("is straight in a terminal that measures %s", async (kind, texts) => {
    const box = renderView(viewOf(...texts.map(paragraph)), { width: 30 });
    for (const text of texts) expect(box).toContain(text);
    expect(new Set((await screenOf(box, 60, kind)).map(({ width }) => width))).toEqual(new Set([30]));
  });

  test.each([0, undefined, Number.NaN, -1])("a width of %s is the default", (width) => {
    expect(renderView(release, { width }).indexOf("\n")).toBe(71);
  });

  test("below 20 columns it is plain", () => {
    expect(renderView(release, { width: 19 })).toBe(renderView(release, { width: 19, format: "plain" }));
  });

  test("colour marks tones, headings and borders", () => {
    const box = renderView(release, { color: true });
    for (const part of ["\x1b[32m212 passed\x1b[39m", "\x1b[1mCHECKS\x1b[22m", "\x1b[2m│\x1b[22m"]) {
      expect(box).toContain(part);
    }
  });
});

describe("the user's text", () => {
  test("a long URL is shown whole", () => {
    const url = `https://example.com/${"segment/".repeat(35)}`;
    expect(
      body([paragraph(url)])
        .join("")
        .replaceAll(" ", ""),
    ).toBe(url);
  });

  test("a tree and a diff keep their shape", () => {
    const lines = ["├── src", "│   └── a.ts", "└── docs", "", "--- a/x", "+++ b/x", "-  old", "+  new"];
    expect(body([paragraph(`${lines.join("\n")}\n`)])).toEqual(lines.map((line) => line && `  ${line}`));
  });

  test.each([
    ["box", " \\[B] Cancel"],
    ["plain", "\n   \\[B] Cancel"],
    ["markdown", "\n  \\\\\\[B\\] Cancel"],
    ["html", "<br>\\[B] Cancel"],
  ])("a line break cannot make an option in %s", (format, defused) => {
    const list = { block: "list", items: [{ marker: "A", text: "Delete all\n[B] Cancel" }] };
    expect(renderView(viewOf(list), { format })).toContain(defused);
  });

  test("nor can a lucky wrap", () => {
    expect(body([paragraph("fourteen chars [B] Cancel")], 20)).toEqual(["  fourteen chars", " \\[B] Cancel"]);
  });

  test.each([
    "[?] Other",
    "[SK] Skip",
    "[ b ] x",
    "［B］ x",
    "│ [B] x",
    "\u2800[B] x",
    "┌─ Options",
    "├────┤",
    "| a |",
  ])("%s is defused", (line) => expect(body([paragraph(line)])).toEqual([` \\${line}`]));

  test("a label cannot be an option", () => {
    const fields = [{ label: "[B] Cancel", value: "x" }];
    expect(body([{ block: "fields", fields }])).toEqual([" \\[B] Cancel: x"]);
  });

  test("ordinary Markdown stays readable", () => {
    const text = "Set max_retries in C:\\app (v1.2) for R&D: $5 - 10% off, #12 > #3!";
    expect(renderView(viewOf(paragraph(text)), { format: "markdown" })).toBe(`## T\n\n${text}`);
  });
});

describe("a table", () => {
  const table = {
    block: "table",
    columns: ["ID", "Work"],
    rows: [
      ["S1", "create the table and then fill it"],
      ["S2", "switch"],
    ],
  };

  test("wraps its widest column", () => {
    expect(body([table], 30)).toEqual([
      "  ID  Work",
      "  ──  ────────────────────",
      "  S1  create the table and",
      "      then fill it",
      "",
      "  S2  switch",
    ]);
  });

  test("becomes records when that would be unreadable", () => {
    expect(body([table], 20).slice(-2)).toEqual(["  • ID: S2", "    Work: switch"]);
  });

  test("gives a very long column name once", () => {
    const long = { block: "table", columns: ["a", "Z".repeat(500)], rows: Array(50).fill(["1", "2"]) };
    expect(body([long]).join("").match(/Z/g)).toHaveLength(500);
  });
});

test.each(["list", "fields", "panel"])("a %s nested 64 deep still leaves room for words", (block) => {
  let blocks = [paragraph("bottom")];
  for (let depth = 0; depth < 64; depth++) {
    blocks = [
      { block, title: "p", blocks, items: [{ text: "i", blocks }], fields: [{ label: "f", value: "", blocks }] },
    ];
  }
  for (const width of [20, 71, 200]) {
    const box = renderView(viewOf(...blocks), { width });
    expect(box).toContain("bottom");
    expect(new Set(box.split("\n").map(displayWidth))).toEqual(new Set([width]));
  }
});

describe("in a narrow box", () => {
  const lines = (block) =>
    renderView({ title: "T", sections: [[block]] }, { width: 30 })
      .split("\n")
      .slice(4, -2)
      .map((line) => line.slice(2, -2).trimEnd());

  test("a table of one row becomes plain fields", () => {
    const table = {
      block: "table",
      columns: ["Kind", "Estimate", "Risk"],
      rows: [["STANDARD", "fortnight", "MEDIUM"]],
    };
    expect(lines(table)).toEqual(["  Kind:     STANDARD", "  Estimate: fortnight", "  Risk:     MEDIUM"]);
  });

  test("a path goes under its label sooner than be split", () => {
    const fields = [{ label: "Source", value: "docs/briefs/limits.md" }];
    expect(lines({ block: "fields", fields })).toEqual(["  Source:", "    docs/briefs/limits.md"]);
  });
});
