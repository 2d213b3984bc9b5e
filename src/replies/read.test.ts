import { describe, expect, test } from "vitest";
import { replyTo } from "../../tests/support/stops.ts";

const refused = (pattern = /./) => ({ refused: expect.stringMatching(pattern) });
const choice = (options) => ({ kind: "choice", question: "Which?", options });

describe("a breakpoint", () => {
  const options = [{ label: "Ship it" }, { label: "Wait (Recommended)" }];
  const spec = { type: "validation", title: "Release", data: {}, ask: { options } };

  test.each(["b", "B", " [b] ", "( B )", "b)", "2", "wait", "WAIT (recommended)", { value: "B" }, { value: "b" }])(
    "takes %j as its second option, with the label as written",
    async (reply) => {
      expect(await replyTo(spec, reply)).toMatchObject({ selected: "B", selectedLabel: "Wait (Recommended)" });
    },
  );

  test.each([
    "",
    "  ",
    "d",
    "[Z]",
    "é",
    "0",
    "3",
    "-1",
    "[]",
    { value: "" },
    { value: "Wait" },
    { value: { freeText: " " } },
    { default: true },
  ])("asks again after %j", async (reply) => expect(await replyTo(spec, reply)).toEqual(refused()));

  test.each(["a bit later", "ship", "好"])("takes %j as the free response", async (text) => {
    expect(await replyTo(spec, text)).toMatchObject({ selected: "free", freeText: text });
  });
});

describe("a choice", () => {
  test("asks again when a reply fits two options, and says how to tell them apart", async () => {
    expect(await replyTo(choice(["B", "x"]), "b")).toEqual(refused(/#1 \("B"\)/));
  });

  test.each([[[10, 20, 50]], [["5 replicas", "Keep 1"]], [["$10", "$20"]], [["v1", "v3"]]])(
    "takes no bare position among %j",
    async (options) => expect(await replyTo(choice(options), "2")).toEqual(refused(/not one of the options/)),
  );

  test("reads full-width forms as the keys that type them", async () => {
    expect(await replyTo(choice(["Disk", "S3"]), "２")).toBe("S3");
    expect(await replyTo({ kind: "confirm", question: "Go?" }, "ｙｅｓ")).toBe(true);
    expect(await replyTo({ kind: "multiChoice", question: "?", options: ["x", "y"] }, "１，２")).toEqual(["x", "y"]);
  });

  test("among numbers takes a label, a letter or a marked position", async () => {
    const spec = choice(["3", "5", "10"]);
    expect(await replyTo(spec, "3")).toBe("3");
    expect(await Promise.all(["#1", "c", "5", { value: "3" }].map((reply) => replyTo(spec, reply)))).toEqual([
      "3",
      "10",
      "5",
      "3",
    ]);
  });

  test("with its own keys takes no positional letter", async () => {
    const spec = choice([
      { label: "Save", key: "S" },
      { label: "Skip", key: "SK" },
    ]);
    expect(await replyTo(spec, "sk")).toBe("Skip");
    expect(await replyTo(spec, "a")).toEqual(refused());
  });

  test("tells labels apart by case where it has to", async () => {
    const spec = choice(["Makefile", "makefile"]);
    expect(await replyTo(spec, "makefile")).toBe("makefile");
    expect(await replyTo(spec, "MAKEFILE")).toEqual(refused(/more than one/));
  });

  test("gives back numbers and booleans as such", async () => {
    expect(await replyTo(choice([0, 50]), { value: 0 })).toBe(0);
    expect(await replyTo(choice([{ label: "Off", value: false }]), "off")).toBe(false);
  });

  test.each(["__proto__", "constructor"])("takes %s as just a name", async (name) => {
    expect(await replyTo(choice([name, "other"]), name)).toBe(name);
    expect(await replyTo(choice(["one", "other"]), { value: name })).toEqual(refused());
  });

  test.each([
    {},
    null,
    7,
    { value: null },
    { value: undefined },
    { text: 1 },
    { value: "one", text: "one" },
    { default: false },
  ])("takes %j as no answer", async (reply) =>
    expect(await replyTo({ ...choice(["one"]), default: "one" }, () => reply)).toEqual(refused()),
  );
});

describe("a multiple choice", () => {
  const spec = { kind: "multiChoice", question: "Where?", options: ["Paris", "Paris, Texas", "New York"], max: 2 };

  test.each([
    ["c, a", ["Paris", "New York"]],
    ["a c", ["Paris", "New York"]],
    ["new york", ["New York"]],
    ["Paris, Texas", ["Paris, Texas"]],
    ["paris, texas, Paris,", ["Paris", "Paris, Texas"]],
    ['["Paris, Texas"]', ["Paris, Texas"]],
    ["none", []],
    [{ value: [] }, []],
  ])("reads %j", async (reply, answer) => expect(await replyTo(spec, reply)).toEqual(answer));

  test.each(["a, b, c", "a, a", "a, Rome", ",", { value: "Paris" }, { value: ["Rome"] }])(
    "refuses %j",
    async (reply) => {
      expect(await replyTo(spec, reply)).toEqual(refused());
    },
  );

  test("asks again when a label is also a list of labels", async () => {
    expect(await replyTo({ ...spec, options: ["red", "blue", "red, blue"] }, "red, blue")).toEqual(refused(/several/));
  });

  test("holds to its minimum", async () => {
    expect(await replyTo({ ...spec, min: 1 }, "none")).toEqual(refused(/1 to 2, not 0/));
  });
});

describe("yes and no", () => {
  const spec = { kind: "confirm", question: "Go?" };

  test.each([
    ["y", true],
    [" YES ", true],
    ["No", false],
    [{ value: false }, false],
  ])("reads %j", async (reply, answer) => {
    expect(await replyTo(spec, reply)).toBe(answer);
  });

  test.each(["yikes", "no way", "oui", "1", "", { value: "yes" }, { value: 1 }, { default: true }])(
    "refuses %j",
    async (reply) => {
      expect(await replyTo(spec, reply)).toEqual(refused());
    },
  );

  test("knows the locale's own words", async () => {
    expect(await Promise.all(["oui", "O", "non", "y"].map((text) => replyTo(spec, text, { locale: "fr" })))).toEqual([
      true,
      true,
      false,
      true,
    ]);
  });
});

describe("free text", () => {
  const spec = { kind: "freeText", question: "Name?" };

  test("can be empty as a value, but not as typed text", async () => {
    expect(await replyTo(spec, { value: "" })).toBe("");
    expect(await replyTo(spec, " ")).toEqual(refused());
  });

  test("counts code points, and holds to its pattern", async () => {
    expect(await replyTo({ ...spec, maxLength: 2 }, "😀😀")).toBe("😀😀");
    expect(await replyTo({ ...spec, minLength: 3 }, "ab")).toEqual(refused(/at least 3 characters/));
    expect(await replyTo({ ...spec, pattern: /^v\d$/ }, "w1")).toEqual(refused(/matching \^v/));
  });

  test("is refused past the size limit", async () => {
    expect(await replyTo(spec, "x".repeat(5 * 2 ** 20))).toEqual(refused(/4 MiB/));
  });
});

describe("a form", () => {
  const fields = [
    { name: "note", type: "string", required: true },
    { name: "replicas", type: "integer", min: 0, max: 9, default: 3 },
    { name: "share", type: "number" },
    { name: "__proto__", type: "enum", options: ["Blue", "Green"] },
    { name: "constructor", type: "boolean" },
  ];
  const spec = { kind: "parameterForm", question: "How?", fields };

  test("reads typed pairs, and takes any name as just a name", async () => {
    const form = await replyTo(spec, "Note = slowly, with care, replicas=0; share=.5, __proto__=green, constructor=no");
    expect(Object.entries(form)).toEqual([
      ["note", "slowly, with care"],
      ["replicas", 0],
      ["share", 0.5],
      ["__proto__", "Green"],
      ["constructor", false],
    ]);
  });

  test("keeps apart names that differ only in case", async () => {
    const twins = { ...spec, fields: ["id", "ID"].map((name) => ({ name, type: "integer" })) };
    expect(await replyTo(twins, "id=1, ID=2")).toEqual({ id: 1, ID: 2 });
    expect(await replyTo(twins, "Id=1")).toEqual(refused(/no field "Id"/));
  });

  test("fills in defaults, and leaves out what is optional", async () => {
    expect(Object.entries(await replyTo(spec, '{"note":"x"}'))).toEqual([
      ["note", "x"],
      ["replicas", 3],
    ]);
  });

  test.each([
    [{ value: { note: "x", replicas: 10 } }, /replicas: Expected whole number, 0 to 9; got 10/],
    [{ value: { note: "x", replicas: "3" } }, /replicas/],
    [{ value: { note: "x", replicas: Number.NaN } }, /replicas/],
    [{ value: { note: "" } }, /note: This is required/],
    [{ value: { note: "x", other: 1 } }, /no field "other"/],
    ["note=x, replicas=1.5", /replicas/],
    ["note=x, share=1,500", /share/],
    ["note=x, share=0x10", /share/],
    ["note=x, __proto__=red", /one of Blue \| Green/],
    ["just words", /name=value/],
    [{ default: true }, /note/],
  ])("refuses %j", async (reply, why) => expect(await replyTo(spec, reply)).toEqual(refused(why)));
});

test("an option can be picked even if its label, letter and position all name another too", async () => {
  const spec = { kind: "choice", question: "Which?", options: ["B", "a", "#1"] };
  expect((await replyTo(spec, "#1")).refused).toContain('##1 ("B") or ##3 ("#1")');
  expect(await replyTo(spec, "##1")).toBe("B");
});

describe("a spec's own text cannot act on a terminal through a message", () => {
  const odd = "a\u202e\u2028b";
  const form = (field) => ({ kind: "parameterForm", question: "?", fields: [{ name: "n", type: "enum", ...field }] });

  test.each([
    ["a phrase", { tier: "MUST", condition: "x", phrase: odd }, "x"],
    ["a pattern", { kind: "freeText", question: "?", pattern: odd }, "x"],
    ["a field's options", form({ options: [odd] }), "n=x"],
    ["a field's name", form({ name: odd, options: ["a"], required: true }), { value: {} }],
  ])("%s in a refusal", async (_name, spec, reply) => {
    expect((await replyTo(spec, reply)).refused).toContain("a\\u202e\\u2028b");
  });

  test("a field's options in an error", async () => {
    await expect(replyTo(form({ options: [odd], default: "x" }), "")).rejects.toThrow("a\\u202e\\u2028b");
  });
});
