import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { DISGUISES, HARD_WRITING } from "../../property-tests/hard-text.ts";

const folder = new URL("../../examples/specs/", import.meta.url);

/** One or more of every type, tier and kind. */
const examples = Object.fromEntries(
  readdirSync(folder).map((file) => [file.replace(".yaml", ""), parse(readFileSync(new URL(file, folder), "utf8"))]),
);

/** The text wherever an engine's own Unicode data could show: cut, wrapped, aligned, and changed in case. */
function holding(text) {
  return {
    type: "validation",
    title: `a${text}z`,
    data: {
      context: `${text} `.repeat(12) + text.repeat(40),
      [`key_${text}`]: [
        { name: text, size: 1234567.5 },
        { name: "plain", size: 1e21 },
      ],
    },
    ask: { question: `Keep ${text}?`, header: `h${text.repeat(13)}`, options: [`Keep ${text}`, `Drop ${text}`] },
  };
}

const hard = { ...HARD_WRITING, cased: "İıß ǆ ΟΔΟΣ", disguises: DISGUISES.join("x") };

export const corpus = {
  specs: { ...examples, ...Object.fromEntries(Object.entries(hard).map(([name, text]) => [name, holding(text)])) },
  badSpecs: [
    { type: "plan-reviw" },
    { tier: "MUST", id: "Not An Id" },
    { kind: "freeText", question: "Name?", pattern: "(" },
    { kind: "choice", question: "Which?", options: ["\u202e部署", "\u202e部署"] },
  ],
  /** The stops of one run, each with what is typed in answer. */
  stops: [
    ["info-only"],
    ["plan-review", "b"],
    ["decomposition", "modify", "c"],
    ["family", "Ship it 🚀 on Monday"],
    ["must", "discard"],
    ["should", "n"],
    ["may", "y"],
    ["choice", "PRODUCTION"],
    ["multi-choice", "a, d"],
    ["free-text", "v1.2.3"],
    ["parameter-form", '{"ticket":"OPS-7","replicas":5}'],
  ],
};
