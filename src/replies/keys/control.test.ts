import { expect, test } from "vitest";
import { answerOf, KEY_TABLE, NAMED_KEYS, strokes } from "../../../tests/support/key-table.ts";
import { createHoldpoint } from "../../index.ts";
import { keysFor } from "./control.ts";

const keyOf = (stroke) =>
  NAMED_KEYS.includes(stroke) ? { name: stroke.replace("Arrow", "").toLowerCase() } : { name: "text", text: stroke };

// A tool call takes several controls in turn, so its rows are run by the hosts' own tests.
test.each(KEY_TABLE.filter(({ offers }) => !offers))("$name", async ({ spec, locale = "en", early, keys, answer }) => {
  const timed = [...strokes(early).map((key) => [key, 90]), ...strokes(keys).map((key) => [key, 1000])];
  async function host({ input }) {
    const control = keysFor(input, locale);
    let state = control.start(0);
    while (timed.length > 0) {
      const [stroke, now] = timed.shift();
      const step = control.press(state, keyOf(stroke), now);
      if (step.sent) return step.sent.reply;
      state = step.state;
    }
    return { defer: true };
  }
  const outcome = await createHoldpoint({ host: async (prompt) => (prompt.input ? host(prompt) : {}), locale })
    .stop(spec)
    .then(
      ({ value }) => answerOf(value),
      (error) => error.code,
    );
  expect([outcome, timed]).toEqual([answer, []]);
});

const options = ["a", "b"].map((value) => ({ key: value.toUpperCase(), label: `Plan ${value}`, value }));
const DEFAULTS = [
  { control: "confirm", default: true },
  { control: "select", options, default: "b" },
  { control: "multiselect", options, min: 0, max: 2, default: ["b"] },
  { control: "text", default: "main" },
];
const enter = { name: "enter" };

test.each(DEFAULTS)("the default of a $control waits until the view was seen, and then settles", (input) => {
  const { start, press } = keysFor(input, "en");
  const unseen = start(0, false);
  expect([unseen.ticked.size, press(unseen, enter, 1000).sent]).toEqual([0, undefined]);
  const { state } = press(unseen, { name: "seen" }, 2000);
  expect(press(state, enter, 2399).sent).toBeUndefined();
  expect(press(state, enter, 2400).sent.reply).toEqual({ default: true });
});

test("seeing the rest does not replace what the person chose", () => {
  const { start, press, willSend } = keysFor(DEFAULTS[0], "en");
  const { state } = press(start(0, false), { name: "text", text: "n" }, 0);
  expect(willSend(press(state, { name: "seen" }, 0).state).reply).toEqual({ value: false });
});

test("an Enter that is held down never outlasts the settling time", () => {
  const { start, press } = keysFor(DEFAULTS[0], "en");
  let step = { state: start(0) };
  for (let now = 30; now < 2000 && !step.sent; now += 30) step = press(step.state, enter, now);
  expect(step.sent).toBeUndefined();
  expect(press(step.state, enter, 2200).sent).toBeDefined();
});

test("native controls report picks, whole texts and a button", () => {
  const after = (input, ...keys) => {
    const { start, press } = keysFor(input, "en");
    return keys.reduce(({ state }, key) => press(state, key, 1000), { state: start(0) }).sent?.reply;
  };
  const submit = { name: "submit" };
  const menu = { control: "select", options, free: { label: "Other" } };
  const filtered = { control: "multiselect", options, min: 0, max: 2, filter: true };
  const filter = (text) => ({ name: "edit", text });
  expect(after(menu, { name: "write", text: "a" }, submit)).toEqual({ value: { freeText: "a" } });
  expect(after(menu, { name: "write", text: "a" }, { name: "pick", row: 1 }, submit)).toEqual({ value: "b" });
  expect(after(filtered, filter("b"), { name: "pick", row: 0 }, filter("zz"), submit)).toEqual({ value: ["b"] });
  expect(after(filtered, filter("b"), submit)).toBeUndefined();
  expect(after({ control: "text", multiline: true }, filter("a"), enter, submit)).toEqual({ text: "a\n" });
});
