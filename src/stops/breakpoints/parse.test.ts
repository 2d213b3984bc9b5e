import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { renderView } from "../../../renderers/index.ts";
import { createHoldpoint } from "../../index.ts";
import { parseBreakpoint } from "./parse.ts";

function parsed(spec, { locale = "en", types = undefined } = {}) {
  const warnings = [];
  const warn = (path, message) => warnings.push(`${path.join(".")}: ${message}`);
  const breakpoint = parseBreakpoint(spec, { locale, warn }, types);
  const drawn = (format) => renderView(breakpoint.view, { format, width: 120 });
  const labels = breakpoint.menu?.options.map(({ label }) => label);
  return { ...breakpoint, warnings, shown: labels, box: drawn("box"), plain: drawn("plain").replace(/ +/g, " ") };
}

const asking = (ask, type = "validation") => parsed({ type, title: "T", ask });
const listing = (...options) => asking({ question: "Go?", options });
const showing = (type, data, options = {}) => parsed({ type, title: "T", data }, options);

describe("the type", () => {
  test.each(["Plan-Review", " PLAN_REVIEW ", "plan review"])("%j is plan-review", (type) => {
    expect(parsed({ type }).type).toBe("plan-review");
  });

  test("an unknown one is refused with the nearest and all eight", () => {
    expect(() => parsed({ type: "diagnostics" })).toThrow(
      'type: Unknown type "diagnostics". Did you mean "diagnostic"? The types are validation, analysis, plan-review, ' +
        "phase-transition, decomposition, diagnostic, ems-status, info-only.",
    );
  });

  test.each(["constructor", "__proto__", "", null, 3, { a: 1 }])("%j is unknown", (type) => {
    expect(() => parsed({ type })).toThrow(/Unknown type/);
  });

  test("a display-only one shows its ask, warns, and has no menu", () => {
    const { menu, view, warnings, plain } = asking({ question: "Carry on?" }, "info-only");
    expect([menu, view.footer]).toEqual([undefined, undefined]);
    expect(plain).toContain("Carry on?");
    expect(warnings).toContainEqual(expect.stringMatching(/^ask: is not asked/));
  });
});

describe("options", () => {
  test("keep their order, and their labels as written", () => {
    const { menu, labels, plain } = listing({ label: "Wait" }, { label: "Ship (Recommended)" });
    expect(menu.options).toMatchObject([
      { value: "A", label: "Wait", recommended: false },
      { value: "B", label: "Ship", recommended: true },
    ]);
    expect(labels[1]).toBe("Ship (Recommended)");
    expect(plain.match(/Recommended/g)).toHaveLength(1);
  });

  test("four are refused until maxOptions allows them", () => {
    const options = ["a", "b", "c", "d"];
    expect(() => asking({ options })).toThrow(/Maximum 3 options \+ 1 free response.*ask\.maxOptions to 4/);
    expect(asking({ options, maxOptions: "4" }).menu.options.at(-1).key).toBe("D");
  });

  test("never go past Z", () => {
    const options = Array.from({ length: 27 }, (_, index) => `o${index}`);
    expect(() => asking({ options, maxOptions: 99 })).toThrow(/Maximum 26 options/);
  });

  test.each(["Other", "Autre reponse...", "Autre réponse…", "✏️ other response..."])(
    "%j is the free response",
    (label) => {
      const { shown, menu } = listing({ label, description: "Say it" }, "a", "b", "c");
      expect(shown).toEqual(["a", "b", "c"]);
      expect(menu.free).toEqual({ label, description: "Say it" });
    },
  );

  test("a label that only begins like the free response is an option", () => {
    expect(listing("Other region", "{other}").shown).toEqual(["Other region", "{other}"]);
  });

  test("two with one label are refused, unless it is a placeholder", () => {
    expect(() => listing("Ship", "Ship (Recommended)")).toThrow(/repeats the label "Ship"/);
    expect(listing({ label: "{label}" }, { label: { label: null } }).shown).toEqual(["{label}", "{label} (2)"]);
  });

  test("one with no label keeps its letter", () => {
    expect(listing({ description: "first" }, "Ship").shown).toEqual(["Option 1", "Ship"]);
  });

  test("a trailing ellipsis is not one", () => {
    expect(listing("a", "b", "c", "...").shown).toEqual(["a", "b", "c"]);
  });

  test("own keys become the values", () => {
    const { menu, labels } = listing({ label: "Skip", key: "SK" }, { label: "Go", key: 1 });
    expect(menu.options.map(({ value }) => value)).toEqual(["SK", "1"]);
    expect(labels[0]).toBe("Skip");
  });

  test.each([[undefined], ["sk"], ["free"], ["not a key"]])("a second key of %j falls back to letters", (key) => {
    const { menu, plain, warnings } = listing({ label: "Skip", key: "SK" }, { label: "Go", key });
    expect(menu.options.map(({ value }) => value)).toEqual(["A", "B"]);
    expect(plain).toContain("Key: SK");
    expect(warnings).toContainEqual(expect.stringContaining("are lettered"));
  });

  test("null and blank members are left out", () => {
    const { view } = asking({ question: "", header: null, options: [{ label: "a", description: null, key: null }] });
    expect(view.sections).toEqual([]);
  });

  test.each([undefined, { question: null, header: null, options: null }, { options: [] }, { options: ["..."] }, "Go?"])(
    "an ask of %j gets the defaults, none of them recommended",
    (ask) => {
      const { shown, plain } = asking(ask);
      expect(shown).toEqual(["Validate", "Modify", "Cancel"]);
      expect(plain).not.toContain("Recommended");
    },
  );

  test("a header is cut between graphemes", () => {
    const family = "👨\u200d👩\u200d👧";
    expect(asking({ header: family.repeat(12) }).warnings.join()).not.toContain("header");
    const { menu, warnings } = asking({ header: family.repeat(13) });
    expect(menu.header).toBe(family.repeat(12));
    expect(warnings.join()).toContain("ask.header: is over 12");
  });
});

describe("a decomposition", () => {
  test.each([
    [undefined, "B"],
    [["✏️ Modifier le découpage", "Valider"], "A"],
    [["Go", "Stop", "modify (Recommended)"], "C"],
    [["Go", "Do not modify"], undefined],
  ])("with options %j modifies on %j", (options, on) => {
    expect(asking({ options }, "decomposition").modify?.on).toBe(on);
  });

  test("has four changes and the free response in its second menu", () => {
    const { menu, labels } = asking(undefined, "decomposition").modify;
    expect([...labels, menu.free.label]).toEqual([
      "Merge specs",
      "Split a spec",
      "Rename",
      "Change dependencies",
      "Other response...",
    ]);
  });
});

describe("a diagnostic", () => {
  test("keeps a trailing ellipsis in its table and out of its menu", () => {
    const { shown, view } = showing("diagnostic", { solutions: [{ id: "S1", title: "Retry" }, "..."] });
    expect(shown).toEqual(["S1: Retry"]);
    expect(view.sections[0][1].rows).toEqual([
      ["S1", "Retry"],
      ["...", ""],
    ]);
  });

  test("offers all its solutions, even with one title", () => {
    const solutions = [{ id: "S1", title: "Retry", risk: "Low" }, { title: "Wait" }, { title: "Wait" }, "Other", {}];
    expect(showing("diagnostic", { solutions }).shown).toEqual([
      "S1: Retry",
      "Wait",
      "Wait (3)",
      "Other",
      "Solution 5",
    ]);
  });

  test.each([
    [0.85, "85%"],
    [85, "85%"],
    ["85%", "85%"],
    ["0.57", "57%"],
    ["1%", "1%"],
    [1, "100%"],
    [0, "0%"],
    [0.999, "99.9%"],
    ["high", "high"],
    [250, "250"],
    [{ score: null }, "{score}"],
  ])("shows a confidence of %j as %s", (confidence, shown) => {
    expect(showing("diagnostic", { root_cause: "x", confidence }).plain).toContain(`Confidence: ${shown}\n`);
  });
});

describe("an EMS status", () => {
  test("flags the axes that are low or listed", () => {
    const axes = { clarity: 50, depth: "49", coverage: 70, decisions: { n: null } };
    const { plain, box } = showing("ems-status", { ems: { global: 61, delta: 4, axes, weak_axes: ["Couverture"] } });
    expect(plain).toContain(
      "Score: 61/100 (+4)\n Clarity: 50/100\n Depth: 49/100 [!]\n Coverage: 70/100 [!]\n Decisions: {n}\n",
    );
    expect(box.match(/[█░]{10}/g)).toHaveLength(4);
  });

  test("invents no score", () => {
    const { plain, warnings } = showing("ems-status", { ems: { delta: -5, axes: { clarity: 80 } } });
    expect(plain).not.toContain("Score");
    expect(plain).toContain("Delta: -5");
    expect(warnings).toContain("data.ems: has no score. Add it.");
  });
});

describe("suggestions", () => {
  test("inside data join the others, and a map there is data", () => {
    const spec = { type: "analysis", suggestions: [{ text: "later", priority: "p3", action: null }] };
    expect(parsed({ ...spec, data: { suggestions: [{ text: "now", priority: 1 }] } }).plain).toContain(
      "[P1] now\n[P3] later\n",
    );
    expect(parsed({ ...spec, data: { suggestions: { design: "one plugin" } } }).plain).toContain("Design: one plugin");
  });
});

describe("warnings", () => {
  test("name the missing fields of a map together", () => {
    expect(showing("diagnostic", { root_cause: "x", confidence: { n: null } }).warnings).toEqual([
      'data.confidence: is the placeholder "{n}". Fill it in.',
      "data: has no decision_tree, solutions. Add what is missing.",
    ]);
  });

  test("do not grow with the spec", () => {
    const count = (length) =>
      parsed({
        type: "decomposition",
        data: { specs: Array(length).fill({ id: [], title: 1 }) },
        ask: { options: Array(length).fill("Other") },
      }).warnings.length;
    expect([count(100), count(1000)]).toEqual([13, 13]);
  });
});

test("French has its own wording", () => {
  const { plain } = parsed({ type: "diagnostic", data: { root_cause: "x" }, suggestions: ["s"] }, { locale: "fr" });
  for (const words of ["Cause racine", "SUGGESTIONS PROACTIVES", "[A] Valider", "[?] Autre réponse..."]) {
    expect(plain).toContain(words);
  }
});

test("French shows its accent, and returns the label that callers compare with", async () => {
  const host = async () => ({ text: "plus tard" });
  const outcome = await createHoldpoint({ host, locale: "fr" }).breakpoint({ type: "validation", title: "Plan" });
  expect(outcome.selectedLabel).toBe("Autre reponse...");
});

describe("a custom type", () => {
  const describeCost = ({ cost }, { locale }) => [{ block: "paragraph", text: `${cost.toFixed(2)} ${locale}` }];

  test.each([
    ["valibot", v.object({ cost: v.number() })],
    ["zod", z.object({ cost: z.number() })],
  ])("is checked by %s and takes the standard ask", (_, schema) => {
    const types = { Budget: { icon: "$", schema, describe: describeCost } };
    const { plain, shown, type } = showing("budget", { cost: 3 }, { types, locale: "fr" });
    expect(plain).toMatch(/^\[\$\] T\n\n 3\.00 fr/);
    expect([type, shown]).toEqual(["Budget", ["Valider", "Modifier", "Annuler"]]);
    expect(() => showing("budget", { cost: "3" }, { types })).toThrow(/^data\.cost: does not fit the type "Budget"/);
  });

  test("may be display-only", () => {
    expect(showing("note", {}, { types: { note: { interactive: false, describe: () => [] } } }).menu).toBeUndefined();
  });

  test.each([
    [{ describe: describeCost }, /^types\.mine: threw/],
    [{ describe: () => "text" }, /^types\.mine\.describe: /],
    [{ describe: () => [{ block: "list" }] }, /^types\.mine\.describe\[0\]\.items: is missing/],
    [{ schema: v.objectAsync({}), describe: () => [] }, /asynchronous/],
    [undefined, /^types\.mine: is empty/],
  ])("that is broken gives our own error", (mine, message) => {
    expect(() => showing("mine", {}, { types: { mine } })).toThrow(message);
  });
});
