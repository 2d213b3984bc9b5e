import { expect, test } from "vitest";
import type { Host, Reply } from "../../src/index.ts";
import { scriptedHost } from "../../src/testing/index.ts";

const fields = [
  { name: "replicas", type: "integer", min: 0, required: true },
  { name: "canary", type: "boolean", required: true },
  { name: "region", type: "enum", options: ["eu", "us"], default: "eu" },
];
const review = { type: "validation", title: "Release notes", data: { context: "Ready to publish" } };
const menu = { question: "Publish?", options: [{ label: "Publish (Recommended)" }, { label: "Hold" }] };

/** A name, a spec, what the person replies, and the answer that the caller must get on any host. */
export const ANSWERS: [string, Record<string, unknown>, Reply[], unknown][] = [
  [
    "choice",
    { kind: "choice", question: "Where?", options: ["staging", "production"] },
    [{ value: "production" }],
    "production",
  ],
  ["choice of numbers", { kind: "choice", question: "How many?", options: [0, 10, 20] }, [{ value: "0" }], 0],
  [
    "multiChoice with a comma",
    { kind: "multiChoice", question: "Which?", options: ["lint, then test", "build", "docs"] },
    [{ value: ["lint, then test", "docs"] }],
    ["lint, then test", "docs"],
  ],
  ["freeText", { kind: "freeText", question: "Tag?" }, [{ value: "42" }], "42"],
  ["confirm", { kind: "confirm", question: "Notify?" }, [{ value: false }], false],
  ["fileSelect", { kind: "fileSelect", question: "Which?", files: ["a.ts", "b.ts"] }, [{ value: "b.ts" }], "b.ts"],
  [
    "parameterForm",
    { kind: "parameterForm", question: "Settings?", fields },
    [{ value: { replicas: 0, canary: false } }],
    { replicas: 0, canary: false, region: "eu" },
  ],
  [
    "breakpoint",
    { ...review, ask: menu },
    [{ value: "A" }],
    { selected: "A", selectedLabel: "Publish (Recommended)", timestamp: expect.any(String) },
  ],
  [
    "free response",
    { ...review, ask: menu },
    [{ value: { freeText: "After lunch" } }],
    expect.objectContaining({ selected: "free", freeText: "After lunch" }),
  ],
  ["display-only breakpoint", { type: "info-only", title: "Done", data: { message: "Published" } }, [], null],
];

/** Holds one host to the table. `put` sends the spec through that host, where `person` replies, and gives the answer. */
export function sameAnswers(name: string, put: (spec: Record<string, unknown>, person: Host) => Promise<unknown>) {
  test.each(ANSWERS)(`${name} gives the same answer as any host: %s`, async (_, spec, replies, expected) => {
    expect(await put(spec, scriptedHost(replies))).toEqual(expected);
  });
}

/** The same for a tool that a model calls, which must also take the arguments in the forms that models send. */
export function sameAnswersForModels(name: string, put: Parameters<typeof sameAnswers>[1]) {
  sameAnswers(name, put);
  test(`${name} asks a menu that is sent as a JSON string, beside blank arguments`, async () => {
    const sent = { ...review, ask: JSON.stringify(menu), kind: "", options: null, multiple: "" };
    expect(await put(sent, scriptedHost([{ value: "A" }]))).toMatchObject({ selectedLabel: "Publish (Recommended)" });
  });
}
