import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { finish, orchestrationCheckpoint } from "../src/flows/index.ts";
import { HoldpointError } from "../src/index.ts";
import { brainstormOf, fileOf, now, PROGRESS, replying, screenOf } from "../tests/support/flow-files.ts";
import { expectReached } from "../tests/support/fuzzing.ts";
import { edited, editsOf, expectPrintable, mangled } from "./edits.ts";

const example = (name) => readFileSync(new URL(`../examples/flows/${name}.yaml`, import.meta.url), "utf8");

/** Files that are sound as YAML or JSON and whose content is not, and now and then one that is neither. */
function filesLike(...texts) {
  const samples = texts.map((text) => parse(text));
  const sound = fc
    .tuple(fc.constantFrom(...samples), editsOf(samples), fc.boolean())
    .map(([sample, edits, json]) => (json ? JSON.stringify : stringify)(edited(sample, edits)));
  return fc.oneof({ weight: 3, arbitrary: sound }, mangled(texts));
}

/** Picks among the options that are on offer, so that each reply leads on. */
const picking = (picks) =>
  picks.map((pick) => ({ input }) => {
    if (input.control === "confirm") return { value: pick % 2 === 0 };
    return input.options ? { value: input.options[pick % input.options.length].value } : "a note";
  });

test.each([
  [
    "progress file",
    filesLike(PROGRESS, example("progress")),
    (ctx, file) => orchestrationCheckpoint(ctx, { file, now }),
  ],
  [
    "brainstorm",
    filesLike(brainstormOf(), brainstormOf(45), example("brainstorm")),
    (ctx, file) => finish(ctx, { file }),
  ],
])("an edited %s is refused with its name and left as it is, or works through any menus", async (_, files, flow) => {
  const reached = { ended: 0, saved: 0 };
  await fc.assert(
    fc.asyncProperty(files, fc.array(fc.noBias(fc.nat(99)), { maxLength: 5 }), async (text, picks) => {
      const file = fileOf(text);
      const { ctx, prompts } = replying(picking(picks));
      try {
        await flow(ctx, file);
        reached.ended++;
      } catch (error) {
        if (!(error instanceof HoldpointError)) throw error;
        if (error.code !== "suspended") {
          expectPrintable(error.message);
          expect([error.message, file.writes]).toEqual([expect.stringMatching(/^file.yaml:/), []]);
        }
      }
      for (const prompt of prompts) expect(screenOf(prompt)).not.toMatch(/undefined|NaN|\[object /);
      reached.saved += file.writes.length;
    }),
  );
  expectReached(reached);
});
