import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { clean } from "../renderers/clean.ts";
import { renderView } from "../renderers/index.ts";
import { hardText, markupText } from "./hard-text.ts";
import { textsOf, viewsOf } from "./hard-view.ts";

const markdown = new MarkdownIt({ html: true, linkify: true });
const text = fc.oneof(markupText, markupText, hardText);
const views = viewsOf(text);

/** Without spaces, which both formats reflow, and backslashes, which defusing adds. */
const ink = (string) => string.replace(/[\s\\]/g, "");

/** The same view with harmless words, which are blank or have a line break wherever the real ones do. */
const harmless = (view) =>
  JSON.parse(JSON.stringify(view), (key, value) =>
    typeof value !== "string" || ["block", "tone", "glyph"].includes(key) || value === ""
      ? value
      : clean(value).replace(/\S/g, "x") || " ",
  );

function expectAllShown(view, shown) {
  expect(textsOf(view).filter((string) => !ink(shown).includes(ink(clean(string))))).toEqual([]);
}

function tokensOf(view) {
  const tokens = markdown.parse(renderView(view, { format: "markdown" }), {});
  return tokens.flatMap((token) => token.children ?? [token]);
}

test("no text becomes Markdown structure, a link or HTML", () => {
  const structure = (view) => tokensOf(view).flatMap(({ type }) => (type === "text" ? [] : type));
  fc.assert(
    fc.property(views, (view) => {
      expect(structure(view)).toEqual(structure(harmless(view)));
      expect(
        structure(view).filter((type) => /link|image|html|code|fence|quote|^em_|^s_|softbreak/.test(type)),
      ).toEqual([]);
    }),
  );
});

test("parsed Markdown shows every text", () => {
  fc.assert(
    fc.property(views, (view) => {
      expectAllShown(
        view,
        tokensOf(view).reduce((all, { content }) => all + content, ""),
      );
    }),
  );
});

test("a Markdown paragraph reads back exactly, backslashes included", () => {
  fc.assert(
    fc.property(markupText, (written) => {
      const line = clean(`a ${written.replace(/\s/g, " ")} z`);
      const tokens = tokensOf({ title: "", sections: [[{ block: "paragraph", text: line }]] });
      expect(tokens.map(({ content }) => content).join("")).toBe(line);
    }),
  );
});

const OUR_TAG =
  /<\/?(?:section|div|footer|h2|h3|p|ul|ol|li|dl|dt|dd|table|thead|tbody|tr|th|td|meter|span|b|br)(?: (?:class|scope|value|aria-label)="[^"<>]*")*>/g;

test("HTML holds only our own tags, and shows every text", () => {
  fc.assert(
    fc.property(views, (view) => {
      const content = renderView(view, { format: "html" }).replace(OUR_TAG, "");
      expect(content).not.toMatch(/[<>"']/);
      expectAllShown(
        view,
        content.replace(/&[^;]*;/g, (entity) => markdown.utils.unescapeAll(entity)),
      );
    }),
  );
});
