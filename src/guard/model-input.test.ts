import { expect, test } from "vitest";
import { asMeant } from "./model-input.ts";

const json = JSON.stringify;
const options = [{ label: "Staging" }, { label: "Production", recommended: true }];
const ask = { question: "Where?", options };
const review = { type: "validation", title: "Go", data: { context: '{"a": 1}', metrics: { files: 2 } }, ask };
const files = { kind: "fileSelect", question: "Which?", files: ["a", "b"], multiple: true };
const form = (field) => ({ kind: "parameterForm", question: "How many?", fields: [{ name: "n", ...field }] });

test.each([
  [review, review],
  [json(review), review],
  [{ ...review, ask: json(ask), data: json(review.data) }, review],
  [{ ...review, ask: json(json(ask)) }, review],
  [{ ...review, ask: { ...ask, options: json(options), header: null } }, review],
  [{ ...review, ask: { ...ask, options: options.map((each) => json(each)) } }, review],
  [{ ...review, data: { ...review.data, metrics: '{"files": 2}' } }, review],
  [{ ...review, ask: null, ...ask }, review],
  [{ ...review, ask: "Where?", options }, review],
  [{ ...review, kind: "", question: "", options: [], fields: "[]", files: "null", details: null }, review],
  [{ ...files, files: '["a", "b"]', multiple: "True", type: "", data: {}, ask: "{}" }, files],
  [
    form({ type: "integer", min: "1", max: null, required: "false", default: "2", options: [] }),
    form({ type: "integer", min: 1, required: false, default: 2 }),
  ],
  [form({ type: "string", default: "2" }), form({ type: "string", default: "2" })],
  [
    { kind: "confirm", default: "false", secret: "false" },
    { kind: "confirm", default: false, secret: false },
  ],
  [
    { question: "null", details: "[1]", options: ['{"a": 1}', "true"] },
    { question: "null", details: "[1]", options: ['{"a": 1}', "true"] },
  ],
])("a model's arguments are read as it meant them (%#)", (sent, meant) => {
  expect(asMeant(sent)).toEqual(meant);
});

test.each([
  [{ ask: json(ask).slice(0, -1) }, /^ask: .*Send the object/],
  [{ ask: "{'question': 'Where?'}" }, /^ask: .*Send the object/],
  [{ ask: { options: "Staging, Production" } }, /^ask\.options: must be a list/],
  [{ ask: { question: "Where?", choices: options } }, /^ask\.choices: .*`options`/],
])("a menu that cannot be read is refused, and not replaced by the default (%#)", (sent, message) => {
  expect(() => asMeant({ ...review, ...sent })).toThrow(message);
});
