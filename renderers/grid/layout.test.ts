import { describe, expect, test } from "vitest";
import { fields, heading, linesOf, list, meter, panel, paragraph, table } from "../../tests/support/views.ts";
import { renderView } from "../index.ts";

const x = (count) => "x".repeat(count);
const item = (text, ...blocks) => ({ text, blocks });
const option = (marker, text = "a") => ({ marker, text });
const nested = (depth) => list(item("a", ...(depth > 1 ? [nested(depth - 1)] : [])));

// Most cases hold a pair: the last input that gets one layout, and the first that gets the next.
const CASES = {
  fields: [
    ["a label lines up while it takes 45% of the room", 46, [fields(["a", "1"], [x(17), "2"], [x(18), "3"])]],
    ["or while it leaves 14 columns", 26, [fields(["a", "1"], [x(5), "2"], [x(6), "3"])]],
    ["and never past 32", 86, [fields(["a", "1"], [x(31), "2"], [x(32), "3"])]],
    ["a value follows a long label only if it fits", 26, [fields([x(10), "a 345678"], [x(10), "a 3456789"])]],
    [
      "a path goes below only if it is whole there",
      26,
      [fields(["a", x(17)], ["a", x(18)], ["a", x(19)], ["a", `${x(16)} b`])],
    ],
    ["a label with no value sets no column", 40, [fields(["a", "1"], ["longer", "", [paragraph("p")]], ["", "2"])]],
    ["a value with no label and no column is not indented", 26, [fields(["", "1"])]],
    [
      "a label that is too long hangs",
      26,
      [fields([`${x(10)} ${x(8)}`, "1"], [`${x(10)} ${x(9)}`, ""], ["a\nb", "2"])],
    ],
    ["a label cannot forge an option", 26, [fields(["[B]", "one two three four five"], ["a", "1"])]],
    ["fields that stand apart line up apart", 26, [fields(["a", "1"]), paragraph("p"), fields(["abc", "2"])]],
  ],
  lists: [
    ["numbers line up on the right", 20, [{ ...list(...Array(10).fill(item("a"))), ordered: true }]],
    ["markers line up to ten columns", 46, [list(item("a"), option(x(8)), option(x(9)), option("A"))]],
    [
      "text goes under a marker that leaves no room",
      28,
      [list(option(x(11)), option(x(12)), option(x(30)), option(x(12), ""))],
    ],
    [
      "markers do not line up where that leaves no room",
      22,
      [list(option("A"), option(x(7))), list(option("A"), option(x(8)))],
    ],
    ["a wide box keeps 12 columns for the text", 50, [list(option(x(29)), option(x(30)))]],
    [
      "blocks hang under the text",
      30,
      [list({ ...option("A"), blocks: [heading("H"), paragraph("p"), paragraph("q")] })],
    ],
    ["or under a marker that stands alone", 24, [list({ ...option(x(14)), blocks: [paragraph("p")] })]],
    ["an empty item is its marker", 20, [list(item(""), option("A", ""))]],
    ["indentation stops where it would crowd the text", 20, [nested(7)]],
    ["which is at a third of a wider box", 28, [nested(9)]],
  ],
  meters: [
    [
      "figures line up to eight columns",
      44,
      [
        meter(...["1", x(8), x(9), "22"].map((text, index) => ({ label: "a?", ratio: index - 1.5, text })), {
          label: "b",
          text: "none",
        }),
      ],
    ],
  ],
  panels: [
    [
      "a title is set into the border while it fits",
      26,
      [panel(x(16)), panel(x(17)), panel("", paragraph("p"), paragraph("q"))],
    ],
    ["a narrow one has no frame", 25, [panel("P", paragraph("p")), panel("", paragraph("q"))]],
    ["nor has one that is indented too far", 29, [list(item("a", panel("P", paragraph("p"))))]],
    ["one inside another", 34, [panel("P", panel("Q", paragraph("p")), list(item("a", panel("R"))))]],
  ],
  headings: [
    [
      "only the first line stands at the edge",
      20,
      [heading(x(16)), heading(`${x(14)} ${x(15)}`), heading("  a\n[B]"), heading("[B]")],
    ],
  ],
  tables: [
    ["columns that just fit", 24, [table(["a", "b"], [x(8), x(8)], ["", "1"], ["2"])]],
    ["and that just do not", 24, [table(["a", "b"], [x(8), x(9)], ["1", "2"])]],
    ["no head, and a row that outruns it", 24, [table(["", ""], ["1", "2", "3"]), table(["a", ""], ["1", "2"])]],
    ["one column each is the least", 22, [table([], [..."abcdef"]), table([], [..."abcdefg"])]],
    [
      "spare room is shared evenly",
      45,
      [table(["a", "b", "c"], ["one two three four five six", "1", "one two three four five six"], ["1"])],
    ],
    [
      "a column stops growing once it fits",
      50,
      [table([], ["one two three four", "one two three four five six seven eight"])],
    ],
    [
      "a word is never split",
      38,
      [table([], [`${x(16)} a`, "one two three four"], ["1"]), table([], [`${x(17)} a`, "one two three four"], ["1"])],
    ],
    ["14 columns is the least for wrapping", 36, [table([], ["one two three four", "one two three four"])]],
    ["a cell keeps its line breaks", 30, [table(["a", "b"], ["one two\n1", "2"], ["3", "4"])]],
    [
      "records name an empty column, and skip an empty row",
      20,
      [table(["a", "b", "c"], [x(12), x(4)], [], [["1", { glyph: "arrow" }]])],
    ],
    ["records number a name past 80 characters", 100, [table([x(80), x(81)], ["1", "2", "3"])]],
  ],
};

describe.each(Object.entries(CASES))("%s", (_kind, cases) => {
  test.each(cases)("%s", (_name, width, blocks) => {
    const [box, plain] = [{ width }, { width: width - 4, format: "plain" }].map((options) =>
      linesOf(blocks, options).join("\n"),
    );
    expect(`\n${box}\n${box === plain ? "" : `\nplain:\n${plain}\n`}`).toMatchSnapshot();
    const lines = renderView({ title: "T", sections: [blocks] }, { width }).split("\n");
    expect(lines.filter((line) => line.length !== width)).toEqual([]);
  });
});

test("without a footer, every section has its margins", () => {
  const box = renderView({ title: "T", sections: [[paragraph("a")], [paragraph("b")]] }, { width: 20 });
  expect(box.match(/│ +│/g)).toHaveLength(4);
});

test.each([
  ["a line that takes no column is still drawn", [paragraph("\u0301")], ["  \u0301"]],
  ["a blank line has no indentation", [paragraph("a\n\nb")], ["  a", "", "  b"]],
  ["an item keeps the spaces that end it", [list(item("a "))], ["  - a "]],
  ["a label with no value has no space after it", [fields(["[B]", ""])], [" \\[B]:"]],
])("in plain, %s", (_name, blocks, lines) => expect(linesOf(blocks, { format: "plain" })).toEqual(lines));

test("a table shares out no more room than there is, to its narrowest columns first", () => {
  const long = "a b ".repeat(20).trim();
  const rule = (width, ...row) =>
    linesOf([table(["a", "b"], row)], { width })[1]
      .trim()
      .split("  ");
  expect(rule(39, long, long).map(({ length }) => length)).toEqual([16, 15]);
  expect(rule(46, `${x(20)} ${long}`, long).map(({ length }) => length)).toEqual([20, 18]);
});

describe("colour", () => {
  const painted = (block) => renderView({ icon: "V", title: "T", sections: [[block]] }, { color: true, width: 30 });

  test.each([
    ["the icon and the title", paragraph("a"), "\x1b[36m[V]\x1b[39m \x1b[1mT\x1b[22m"],
    ["a warning", { ...paragraph("a"), tone: "warn" }, "\x1b[33ma\x1b[39m"],
    ["a failure", { ...paragraph("a"), tone: "bad" }, "\x1b[31ma\x1b[39m"],
    ["a bullet", list(item("a")), "\x1b[2m•\x1b[22m a"],
    ["a marker", list(option("A")), "\x1b[36m[A]\x1b[39m a"],
    ["a marker with a tone", list({ ...option("A"), tone: "bad" }), "\x1b[31m[A]\x1b[39m a"],
    ["a bar and not its figure", meter({ label: "a", ratio: 1, text: "1" }), "\x1b[36m██████████\x1b[39m 1"],
    ["all of a flagged reading", meter({ label: "a", text: "1", flagged: true }), "\x1b[33m1 [!]\x1b[39m"],
    ["no bar that is not there", meter({ label: "a", text: "1" }), "\x1b[2ma:\x1b[22m 1"],
  ])("marks %s", (_name, block, part) => expect(painted(block)).toContain(part));
});

test("ascii has a glyph for each of ours", () => {
  const blocks = [
    list(item([{ glyph: "arrow" }, " ", { glyph: "dash" }])),
    meter({ label: "a", ratio: 0.2, text: "2" }),
  ];
  expect(linesOf(blocks, { ascii: true })).toEqual(["  - -> --", "", "  a: ##........ 2"]);
  expect(renderView({ title: "T", sections: [blocks] }, { ascii: true, width: 20 })).toContain(
    `|\n+${"-".repeat(18)}+\n|`,
  );
});

test.each([1, 8, 8.9])("a width of %d is the narrowest plain", (width) => {
  expect(renderView({ title: x(8), sections: [[paragraph(x(7))]] }, { width })).toBe(`${x(8)}\n\n  ${x(6)}\n  x`);
});

test("the widest and tallest boxes are straight too", () => {
  const lines = renderView({ title: "T", sections: [[paragraph("a\n".repeat(300))]] }, { width: 1000 }).split("\n");
  expect([lines.length, new Set(lines.map(({ length }) => length))]).toEqual([306, new Set([1000])]);
});
