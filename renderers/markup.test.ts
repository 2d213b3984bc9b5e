import { describe, expect, test } from "vitest";
import { fields, heading, linesOf, list, meter, panel, paragraph, table } from "../tests/support/views.ts";
import { renderView } from "./index.ts";

const item = { text: "a" };
const ordered = { ...list(item, item), ordered: true };

describe("Markdown", () => {
  test.each([
    ["lists in a row take turns", [list(item), list(item), list(item)], "- a\n\n* a\n\n- a"],
    ["numbered lists do too", [ordered, ordered], "1. a\n2. a\n\n1) a\n2) a"],
    [
      "any other block ends the turns",
      [list(item), heading("H"), list(item), paragraph("p"), list(item), table(["c"]), list(item)],
      "- a\n\n### H\n\n- a\n\np\n\n- a\n\n| c |\n| --- |\n\n- a",
    ],
    ["a panel is a heading", [panel("P", paragraph("p")), list(item)], "### P\n\np\n\n- a"],
    ["only a list is numbered", [{ ...meter({ label: "a", text: "b" }), ordered: true }], "- **a:** b"],
    ["a panel ends the turns", [panel("P"), list(item)], "### P\n\n- a"],
    ["an item's lines hang", [list({ text: "a\nb" })], "- a\\\n  b"],
    ["an empty item stays an item", [list({ text: "" }, { marker: "A", text: "" })], "- &nbsp;\n- **[A]**"],
    [
      "only a lead excuses a forgery",
      [list({ text: "[B]" }, { marker: "A", text: "[B]" })],
      "- \\\\\\[B\\]\n- **[A]** \\[B\\]",
    ],
    [
      "labels keep their punctuation",
      [fields(["Why?", "a"], ["To:", "b"], ["", "c"])],
      "- **Why?** a\n- **To:** b\n- c",
    ],
    [
      "what hangs as a list needs no gap",
      [
        list(
          ...[list(item), fields(["f", "v"]), meter({ label: "m", text: "1" })].map((each) => ({
            ...item,
            blocks: [each],
          })),
        ),
      ],
      "- a\n  - a\n- a\n  - **f:** v\n- a\n  - **m:** 1",
    ],
    [
      "other blocks hang after one",
      [list({ ...item, blocks: [paragraph("p"), heading("H")] })],
      "- a\n\n  p\n\n  ### H",
    ],
    ["a heading keeps a last #", [heading("#1 in C#")], "### #1 in C\\#"],
    ["a row may outrun the head", [table(["a"], ["1", "2"])], "| a |  |\n| --- | --- |\n| 1 | 2 |"],
    [
      "a table with a line break becomes a list",
      [table(["a", "b"], ["1", "2\n3"], ["4", "5"]), list(item)],
      "- a: 1\n  - **b:** 2\\\n    3\n- a: 4\n  - **b:** 5\n\n* a",
    ],
  ])("%s", (_name, blocks, written) => expect(linesOf(blocks, { format: "markdown" }).join("\n")).toBe(written));

  test("an empty title leaves no space behind", () => {
    expect(renderView({ title: "", sections: [] }, { format: "markdown" })).toBe("##");
  });
});

describe("HTML", () => {
  /** Without classes that only name the element. */
  const bare = (html) => html.replace(/ class="holdpoint-\w+"|\n/g, "");

  test.each([
    ["special characters", paragraph(`&<>"'`), "<p>&amp;&lt;&gt;&quot;&#39;</p>"],
    ["a special character after the first", paragraph("a<"), "<p>a&lt;</p>"],
    ["indentation", paragraph("  a b\n c"), "<p>&nbsp;&nbsp;a b<br>&nbsp;c</p>"],
    ["a forgery", paragraph("[B]\n[C]"), "<p>\\[B]<br>\\[C]</p>"],
    ["a numbered list", ordered, "<ol><li>a</li><li>a</li></ol>"],
    ["an item with no marker", list({ text: "[B]" }), "<ul><li>\\[B]</li></ul>"],
    ["an item with one", list({ marker: "A\nB", text: "[B]\n[C]" }), "<ul><li><b>[A B]</b> [B]<br>\\[C]</li></ul>"],
    ["blocks under a field", fields(["a", "b", [heading("H")]]), "<dl><dt>a</dt><dd>b<h3>H</h3></dd></dl>"],
    ["a reading with no ratio", meter({ label: "a", text: "b" }), "<dl><dt>a</dt><dd>b</dd></dl>"],
    [
      "a table with no head",
      table([], ["a"], ["b"]),
      "<table><tbody><tr><td>a</td></tr><tr><td>b</td></tr></tbody></table>",
    ],
    ["a panel with no title", panel("", paragraph("a")), "<section><p>a</p></section>"],
  ])("%s", (_name, block, html) => expect(bare(linesOf([block], { format: "html" }).join(""))).toBe(html));

  test.each([
    [undefined, "<section><h2>\\[B]</h2></section>"],
    ["V", "<section><h2><span>[V]</span> [B]</h2></section>"],
  ])("a title is defused unless an icon leads it: %s", (icon, html) => {
    expect(bare(renderView({ icon, title: "[B]", sections: [[]] }, { format: "html" }))).toBe(html);
  });

  test("sections follow one another with nothing between", () => {
    const html = renderView({ title: "T", sections: [[paragraph("a")], [paragraph("b")]] }, { format: "html" });
    expect(bare(html)).toBe("<section><h2>T</h2><div><p>a</p></div><div><p>b</p></div></section>");
  });

  test("a tone is a class", () => {
    expect(linesOf([{ ...paragraph("a"), tone: "bad" }], { format: "html" })).toEqual([
      '<p class="holdpoint-paragraph holdpoint-bad">a</p>',
    ]);
  });

  test.each([
    [-1, 0],
    [Number.NaN, 0],
    [2, 1],
  ])("a ratio of %d is a meter at %d", (ratio, value) => {
    expect(linesOf([meter({ label: "a", ratio, text: "" })], { format: "html" })[1]).toContain(`value="${value}"`);
  });
});

test.each(["box", "plain", "markdown", "html"])("in %s, a block with nothing in it leaves no trace", (format) => {
  const empty = [heading(""), paragraph(""), paragraph([]), list(), fields(), meter(), table([]), table([], [])];
  const drawn = (...extra) =>
    renderView({ title: "T", sections: [extra, [...extra, paragraph("a")]], footer: extra }, { format });
  expect(drawn(...empty)).toBe(drawn());
});

test("two lists do not become one across the edge of a panel", () => {
  const lines = linesOf([list(item), panel("", list(item)), list(item)], { format: "markdown" });
  expect(lines).toEqual(["- a", "", "* a", "", "- a"]);
});
