import * as v from "valibot";
import { describe, expect, test, vi } from "vitest";
import { MapReader } from "./breakpoints/map-reader.ts";
import { TYPES } from "./breakpoints/table.ts";
import { parseSpec } from "./parse.ts";
import { render } from "./render.ts";

function warnings(spec) {
  const found = [];
  parseSpec(spec, { onWarning: (message) => found.push(message) });
  return found;
}

/** Each warning about a slip, as `path -> key`. */
const slips = (spec) =>
  warnings(spec).flatMap((message) => {
    const [, path, meant] = /^(\S+): is not a known field.* Did you mean "(.+)"\?$/.exec(message) ?? [];
    return path ? `${path} -> ${meant}` : [];
  });

const review = { type: "validation", title: "Review", data: { context: "Tag 2.0", item_to_validate: {} } };
const asking = (ask) => ({ ...review, ask });
const must = { tier: "MUST", condition: "the tag is signed" };
const choice = { kind: "choice", question: "Which?", options: ["a", "b"] };
const form = (field) => ({ kind: "parameterForm", question: "Sizes?", fields: [field] });

describe("a breakpoint with misspelt options", () => {
  const spec = asking({ question: "Tag it?", optoins: [{ label: "Tag" }, { label: "Hold" }] });

  test("warns, and still shows them as data", () => {
    expect(warnings(spec)).toEqual(['ask.optoins: is not a known field. Did you mean "options"?']);
    expect(render(spec)).toMatch(/Optoins.*Hold.*Validate/s);
  });

  test("is refused under strict", () => {
    expect(() => render(spec, { strict: true })).toThrow(
      expect.objectContaining({ code: "invalid", path: ["ask", "optoins"] }),
    );
  });
});

describe("what counts as a slip", () => {
  test.each(["maxOptionss", "maxOptons", "maxOptiuns", "maxOptoins", "MAXOPTIONS", "max_options", "max-options"])(
    "%s does",
    (key) => expect(slips(asking({ [key]: 4 }))).toEqual([`ask.${key} -> maxOptions`]),
  );

  test.each(["maxOptns", "xamOptions", "constructor"])("%s does not", (key) => {
    expect(slips(asking({ [key]: 4 }))).toEqual([]);
  });

  test("a key does not when the known one is there too", () => {
    expect(slips(asking({ options: ["Tag"], option: "first" }))).toEqual([]);
  });

  test("content, beside no context, does not", () => {
    expect(slips({ type: "validation", data: { content: "A draft" } })).toEqual([]);
  });

  test("an unfilled placeholder does not", () => {
    expect(slips(asking({ options: [{ labels: null }] }))).toEqual([]);
  });

  test.each(["task", "ids", "idx", "keys", "hey", "tape"])("the word %s is not a slip of a short key", (key) => {
    expect(slips({ ...review, [key]: 1 })).toEqual([]);
  });

  test.each(Object.entries({ aks: "ask", assk: "ask", ID: "id", dat: "data" }))("%s is a slip of %s", (key, meant) => {
    expect(slips({ type: "validation", [key]: 1 })).toEqual([`${key} -> ${meant}`]);
  });

  test("any mistake counts in a short key that is required", () => {
    expect(slips({ ...review, suggestions: [{ tezt: "Sign it" }] })).toEqual(["suggestions[0].tezt -> text"]);
  });
});

describe("a slip is found", () => {
  const data = (type, value) => ({ type, data: value });

  test.each([
    ["titel -> title", { type: "info-only", titel: "T" }],
    ["ask.options[1].descripton -> description", asking({ options: ["Tag", { label: "Hold", descripton: "d" }] })],
    ["ask[0].lable -> label", asking([{ lable: "Tag" }])],
    ["suggestions[4].priorty -> priority", { ...review, suggestions: [1, 2, 3, 4, { text: "t", priorty: "P1" }] }],
    ["data.suggestions[0].acton -> action", data("validation", { suggestions: [{ text: "t", acton: "a" }] })],
    ["data.ems.axes.dept -> depth", data("ems-status", { ems: { axes: { dept: 3 } } })],
    ["data.specs[1].efort -> effort", data("decomposition", { specs: [{}, { efort: 2 }] })],
    ["data.validations.qa.verdit -> verdict", data("plan-review", { validations: { qa: { verdit: "ok" } } })],
    ["data.recommended_solution.tilte -> title", data("diagnostic", { recommended_solution: { tilte: "t" } })],
    ["blocks[0].orderd -> ordered", { ...review, blocks: [{ block: "list", orderd: true, items: [] }] }],
    [
      "blocks[0].items[0].blocks[0].toen -> tone",
      {
        ...choice,
        blocks: [{ block: "list", items: [{ text: "t", blocks: [{ block: "paragraph", text: "p", toen: "bad" }] }] }],
      },
    ],
    ["nxet -> next", { ...must, nxet: "publish" }],
  ])("%s", (expected, spec) => expect(slips(spec)).toEqual([expected]));

  test("in a spec that is otherwise as documented", () => {
    expect(slips(asking({ question: "Go?", options: [{ label: "Tag", descripton: "d" }] }))).toEqual([
      "ask.options[0].descripton -> description",
    ]);
    expect(slips({ ...review, sugestions: [] })).toEqual(["sugestions -> suggestions"]);
  });

  test("after any number of other unknown keys", () => {
    const others = Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`extra${at}`, at]));
    expect(slips({ ...must, ...others, phrse: "sign" })).toEqual(["phrse -> phrase"]);
  });

  test("around the data of a caller's own type, and not inside it", () => {
    const found = [];
    const spec = { type: "mine", title: "T", data: { sugestions: [] }, ask: { question: "Go?", heder: "H" } };
    render(spec, { types: { mine: { describe: () => [] } }, onWarning: (message) => found.push(message) });
    expect(found).toEqual(['ask.heder: is not a known field. Did you mean "header"?']);
  });

  test.each(Object.keys(TYPES))("for every key that the %s layout reads from data", (type) => {
    const spies = (["take", "text", "peek"] as const).map((method) => vi.spyOn(MapReader.prototype, method));
    TYPES[type].describe(new MapReader({}, "en"), { locale: "en", warn() {} });
    const keys = new Set(spies.flatMap((spy) => spy.mock.calls.map(([key]) => key)));
    vi.restoreAllMocks();
    expect(keys.size).toBeGreaterThan(1);
    for (const key of keys) {
      expect(slips(data(type, { [key.toUpperCase()]: 1 }))).toEqual([`data.${key.toUpperCase()} -> ${key}`]);
    }
  });
});

describe("an error that a slip causes names it", () => {
  test.each([
    ['"type" where it says "tpye"', { tpye: "validation" }],
    ['"reality" where it says "realty"', { ...must, rationalizations: [{ excuse: "e", realty: "r" }] }],
    ['"label" where it says "lable"', { ...choice, options: [{ lable: "a" }] }],
    ['"recommended"', { ...choice, options: [{ label: "a", recomended: true }] }],
    ['"name" where it says "nmae"', form({ nmae: "n", type: "string" })],
    ['"required"', form({ name: "n", type: "string", requierd: true })],
    ['"files" where it says "fiels"', { kind: "fileSelect", question: "Which?", fiels: ["a"] }],
    ['"block" where it says "blok"', { ...review, blocks: [{ blok: "heading", text: "t" }] }],
    ['"items" where it says "item"', { ...review, blocks: [{ block: "list", item: [] }] }],
  ])("Did you mean %s?", (hint, spec) => expect(() => render(spec)).toThrow(`Did you mean ${hint}?`));

  test("in the data of a caller's own type", () => {
    const mine = { schema: v.object({ disk: v.object({ size: v.number() }) }), describe: () => [] };
    expect(() => render({ type: "mine", data: { disk: { szie: 1 } } }, { types: { mine } })).toThrow(
      'Did you mean "size" where it says "szie"?',
    );
  });
});

describe("a huge spec gives a few warnings", () => {
  const many = Array.from({ length: 100_000 }, (_, at) => at);

  test("with 100,000 unknown keys", () => {
    const unknown = Object.fromEntries(many.map((at) => [`k${at}`, at]));
    expect(slips(asking({ ...unknown, optoins: [] }))).toEqual(["ask.optoins -> options"]);
    expect(warnings({ ...choice, ...unknown }).length).toBeLessThan(20);
  });

  test.each([review, choice])("with 100,000 slips", (spec) => {
    const found = warnings({ ...spec, blocks: [{ block: "list", items: many.map(() => ({ text: "t", blocs: 1 })) }] });
    expect(found).toHaveLength(13);
    expect(found.at(-1)).toBe("There are more warnings. Fix these to see them.");
  });
});
