// @module-tag long
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parse, parseDocument, stringify } from "yaml";
import { finish, orchestrationCheckpoint } from "../src/flows/index.ts";
import { HoldpointError } from "../src/index.ts";
import { brainstormOf, fileOf, NOW, now, PROGRESS, replying } from "../tests/support/flow-files.ts";

const text = fc.oneof(fc.string(), fc.string({ unit: "binary" }), fc.constantFrom("a: b", "x\n# y\n", " z\n\n", "no"));

const layout = fc.record({
  json: fc.constantFrom(undefined, undefined, undefined, 0, 2, "\t"),
  yaml: fc.record({
    indent: fc.integer({ min: 1, max: 5 }),
    indentSeq: fc.boolean(),
    collectionStyle: fc.constantFrom("any", "any", "flow"),
    defaultStringType: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE"),
    defaultKeyType: fc.constant("PLAIN"),
    nullStr: fc.constantFrom("null", "~", ""),
  }),
  bom: fc.constantFrom("", "\ufeff"),
  eol: fc.constantFrom("\n", "\r\n"),
  head: fc.constantFrom("", "# title\n\n", "---\n"),
  tail: fc.constantFrom("", "\n", "\n# end", "\n...\n"),
});

function written(data, { json, yaml, bom, eol, head, tail }) {
  const body = json === undefined ? head + stringify(data, yaml).slice(0, -1) + tail : JSON.stringify(data, null, json);
  return bom + body.replaceAll("\n", eol);
}

const read = (source) => parse(source.replace(/^\ufeff/, ""), { logLevel: "error" });

function isSubsequence(part, whole) {
  let at = 0;
  for (let index = 0; index < whole.length; index++) if (whole[index] === part[at]) at++;
  return at === part.length;
}

test("Save only adds to a state, in any layout, and the result is the outcome's state", async () => {
  const state = fc.record({
    decisions: fc.array(text),
    open_threads: fc.array(text),
    extra: fc.oneof(text, fc.jsonValue({ maxDepth: 2 })),
  });
  await fc.assert(
    fc.asyncProperty(state, layout, async (lists, style) => {
      const before = written({ session_id: "s", iteration: 3, ems: { global: 70 }, ...lists }, style);
      // With nulls left blank, the yaml package can write a list that is not YAML.
      fc.pre(parseDocument(before.slice(style.bom.length)).errors.length === 0);
      const file = fileOf(before);
      const outcome = await finish(replying(["D"]).ctx, { file });
      expect(JSON.parse(JSON.stringify(read(file.text)))).toEqual(outcome.state);
      expect(read(file.text)).toMatchObject(read(before));
      expect(isSubsequence(before, file.text)).toBe(true);
      if (style.json !== undefined) JSON.parse(file.text.slice(style.bom.length));
      await finish(replying(["D"]).ctx, { file });
      expect(file.writes[1]).toBe(file.writes[0]);
    }),
  );
});

const workflow = fc.record({
  status: fc.constantFrom("pending", "pending", "in-progress", "complete", "skipped"),
  required: fc.boolean(),
  output_file: fc.constantFrom(null, "out/a.md"),
});

const action = fc.oneof(
  { arbitrary: fc.constant({ key: "SK", sure: true }), weight: 3 },
  fc.record({ key: fc.constantFrom("SK", "C", "S", "V", "R", "MH", "J"), sure: fc.constant(false), to: fc.nat() }),
);

/** The progress as plain data, changed by a second, simpler account of the rules. */
function modelOf(plan) {
  const data = { last_updated: NOW, current_phase: "none", current_workflow: "none", phases: {}, budget: [1, "2"] };
  const all = plan.flatMap((entries, p) => {
    const own = entries.map((entry, w) => ({ code: `w${p}-${w}`, phase: `p${p}`, entry: { ...entry } }));
    data.phases[`p${p}`] = { workflows: Object.fromEntries(own.map(({ code, entry }) => [code, entry])) };
    return own;
  });
  const having = (...statuses) => all.filter(({ entry }) => statuses.includes(entry.status));
  const next = () =>
    having("pending", "in-progress").find(({ code }) => code === data.current_workflow) ??
    having("in-progress")[0] ??
    having("pending")[0];
  function jump({ code, phase, entry }) {
    if (entry.status !== "in-progress") entry.status = "pending";
    Object.assign(data, { current_phase: phase, current_workflow: code });
  }
  /** Gives what is typed. */
  function apply({ key, sure, to }) {
    const [target, last] = [next(), having("complete").at(-1)];
    if (!target || (key === "R" && !last)) return [];
    if (key === "R") jump(last);
    if (key === "J") jump(all[to % all.length]);
    if (key === "SK" && (sure || !target.entry.required)) target.entry.status = "skipped";
    if (key === "SK" && target.entry.required) return [key, sure ? "y" : "n"];
    return key === "J" ? [key, data.current_workflow] : [key];
  }
  return { data, all, having, next, apply };
}

test("after any keys, the counts add up and the file differs only in the values that should change", async () => {
  const plan = fc.array(fc.array(workflow, { maxLength: 3 }), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(plan, layout, fc.array(action, { maxLength: 6 }), async (phases, drawn, actions) => {
      // The expected text is written afresh, and must not wrap elsewhere when a status gets shorter.
      const style = { ...drawn, yaml: { ...drawn.yaml, lineWidth: 0 } };
      const { data, all, having, next, apply } = modelOf(phases);
      const file = fileOf(written(data, style));
      for (const each of [...actions, { key: "C" }]) {
        const { ctx, screen } = replying([...apply(each), "C"]);
        const outcome = await orchestrationCheckpoint(ctx, { file, now, mode: "manual" });
        expect(outcome.workflow).toBe(next()?.code ?? null);
        expect(file.text).toBe(written(data, style));
        if (each.key !== "C") continue;
        const [complete, skipped] = [having("complete").length, having("skipped").length];
        const [, done, total, skips = 0] = /Overall\D*(\d+)\/(\d+) \(\d+%\)(?:, (\d+))?/.exec(screen());
        expect([done, total, skips].map(Number)).toEqual([complete, all.length, skipped]);
      }
    }),
  );
});

function mangled(source) {
  const scrap = fc.oneof(fc.constantFrom(..."\"'[]{}:,#&*!|>?-\t\n\r ", "", "&x ", "*x", "<<: ", "---\n", "? "), text);
  const cut = fc.tuple(fc.nat(source.length), fc.nat(12), scrap);
  return fc
    .array(cut, { minLength: 1, maxLength: 4 })
    .map((cuts) => cuts.reduce((all, [at, length, put]) => all.slice(0, at) + put + all.slice(at + length), source));
}

const eitherFormat = (source) => fc.oneof(mangled(source), mangled(JSON.stringify(parse(source), null, 1)));

test("a mangled progress file is updated, or refused with its line and left as it is", async () => {
  await fc.assert(
    fc.asyncProperty(eitherFormat(PROGRESS), async (source) => {
      const file = fileOf(source);
      const save = () => orchestrationCheckpoint(replying([]).ctx, { file, now, health: "critical" });
      const outcome = await save().catch((error) => error);
      if (!(outcome instanceof Error)) return void expect(await save()).toEqual(outcome);
      expect(outcome).toBeInstanceOf(HoldpointError);
      expect([outcome.message, file.writes]).toEqual([expect.stringMatching(/^file.yaml:\d+: /), []]);
    }),
  );
});

test("a mangled state always reaches a menu, and is written to only if nothing was lost", async () => {
  await fc.assert(
    fc.asyncProperty(eitherFormat(brainstormOf()), async (source) => {
      const file = fileOf(source);
      const { ctx, prompts } = replying(["Save checkpoint"]);
      const { action, lost } = await finish(ctx, { file });
      expect([action, file.writes.length]).toEqual(lost ? ["free", 0] : ["save", 1]);
      expect(prompts[0].id === "finish-recovery").toBe(lost !== undefined);
    }),
  );
});
