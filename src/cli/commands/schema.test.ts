import { expect, test } from "vitest";
import { z } from "zod";
import { holdpoint } from "../../../tests/support/cli.ts";

const schemaOf = async (args) => JSON.parse((await holdpoint(".", args)).stdout);

test("another library can hold specs to the schemas", async () => {
  const [any, must] = [z.fromJSONSchema(await schemaOf("schema")), z.fromJSONSchema(await schemaOf("schema must"))];
  const specs = [
    { tier: "MUST", condition: "it is backed up" },
    { kind: "confirm", question: "Go?" },
    { type: "info-only" },
    { tier: "MUST", requires: ["luck"] },
  ];
  expect(specs.map((spec) => any.safeParse(spec).success)).toEqual([true, true, true, false]);
  expect(specs.map((spec) => must.safeParse(spec).success)).toEqual([true, false, false, false]);
});

test("an unknown name gets the nearest", async () => {
  expect(await holdpoint(".", "schema diagnostik")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Did you mean diagnostic?"),
  });
});
