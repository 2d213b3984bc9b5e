import * as v from "valibot";
import { expectTypeOf, test } from "vitest";
import { z } from "zod";
import { createHoldpoint, memoryJournal, type Registry, run } from "../index.ts";

const ctx = createHoldpoint({});
const question = "Which?";

test("an answer's type comes from its question", async () => {
  expectTypeOf(await ctx.ask({ kind: "choice", question, options: ["staging", "production"] })).toEqualTypeOf<
    "staging" | "production"
  >();
  expectTypeOf(
    await ctx.ask({ kind: "choice", question, options: [{ label: "One", value: 1 }, { label: "Two" }] }),
  ).toEqualTypeOf<1 | "Two">();
  expectTypeOf(await ctx.ask({ kind: "multiChoice", question, options: ["a", "b"] })).toEqualTypeOf<("a" | "b")[]>();
  expectTypeOf(await ctx.ask({ kind: "confirm", question })).toEqualTypeOf<boolean>();
  expectTypeOf(await ctx.ask({ kind: "freeText", question })).toEqualTypeOf<string>();
  expectTypeOf(
    await ctx.ask({ kind: "freeText", question, validate: v.pipe(v.string(), v.transform(Number)) }),
  ).toEqualTypeOf<number>();
  expectTypeOf(await ctx.ask({ kind: "freeText", question, validate: z.coerce.date() })).toEqualTypeOf<Date>();
  expectTypeOf(await ctx.choose({ action: "Next", options: ["review", "commit"] })).toEqualTypeOf<
    "review" | "commit"
  >();
});

test("files give one or many", async () => {
  const files: string[] = [];
  expectTypeOf(await ctx.ask({ kind: "fileSelect", question, files })).toEqualTypeOf<string>();
  expectTypeOf(await ctx.ask({ kind: "fileSelect", question, files, multiple: true })).toEqualTypeOf<string[]>();
});

test("a form's field is optional unless it is required or has a default", async () => {
  const form = await ctx.ask({
    kind: "parameterForm",
    question,
    fields: [
      { name: "ticket", type: "string", required: true },
      { name: "replicas", type: "integer", default: 3 },
      { name: "strategy", type: "enum", options: ["canary", "all"] },
      { name: "notify", type: "boolean", required: false },
    ],
  });
  expectTypeOf(form).toEqualTypeOf<{
    ticket: string;
    replicas: number;
    strategy?: "canary" | "all";
    notify?: boolean;
  }>();
});

test("a step's result is typed as JSON gives it back", async () => {
  expectTypeOf(await ctx.step("a", async () => ({ at: new Date(), sizes: [1] }))).toEqualTypeOf<{
    at: string;
    sizes: number[];
  }>();
});

test("a registry makes a wrong id or tier a compile error", () => {
  const byId = createHoldpoint({
    registry: { "finish-tests-pass": { tier: "MUST" }, "debate-medium": { tier: "MAY" } },
  });
  byId.must({ id: "finish-tests-pass" });
  // @ts-expect-error: another tier
  byId.may({ id: "finish-tests-pass" });
  // @ts-expect-error: no SHOULD is registered
  byId.should({ id: "debate-medium" });
  // @ts-expect-error: no id
  byId.must({ condition: "x" });

  run(
    async (listed) => {
      await listed.should({ id: "build-qa" });
      // @ts-expect-error: unregistered
      await listed.should({ id: "build-q" });
    },
    { journal: memoryJournal(), registry: [{ id: "build-qa", tier: "SHOULD" }] },
  );

  createHoldpoint({ registry: [] as Registry }).must({ id: "read-from-a-file" });
});

test("a custom type is known by name, with its data typed", () => {
  const types = {
    deploy: {
      schema: v.object({ service: v.string() }),
      describe: (data: { service: string }) => [{ block: "paragraph", text: data.service } as const],
    },
  };
  createHoldpoint({ types }).breakpoint({ type: "deploy", data: { service: "api" } });
  // @ts-expect-error: not one of the eight
  ctx.breakpoint({ type: "deploy" });
});
