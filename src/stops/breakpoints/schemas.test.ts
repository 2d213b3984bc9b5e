import { readFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { parseBreakpoint } from "./parse.ts";
import { breakpointSchema, breakpointSchemas } from "./schemas.ts";
import { TYPES } from "./table.ts";

const asJson = (schema) => toJsonSchema(schema, { typeMode: "input", ignoreActions: ["check"] });

function warningsOf(spec) {
  const warnings = [];
  parseBreakpoint(spec, { locale: "en", warn: (...warning) => warnings.push(warning) });
  return warnings;
}

describe.each(Object.keys(TYPES))("%s", (name) => {
  const example = parse(readFileSync(new URL(`../../../examples/specs/${name}.yaml`, import.meta.url), "utf8"));
  const strict = breakpointSchema(name, { strict: true });

  test("its example fits the strict schema and raises no warning", () => {
    expect(v.safeParse(strict, example).issues).toBeUndefined();
    expect(warningsOf(example)).toEqual([]);
  });

  test("a missing or misshapen field warns, and fails only the strict schema", () => {
    for (const key of Object.keys(example.data)) {
      for (const value of [undefined, [[false]]]) {
        const spec = { ...example, type: name.toUpperCase(), data: { ...example.data, [key]: value } };
        expect(warningsOf(spec), key).not.toEqual([]);
        expect(v.is(breakpointSchemas[name], spec), key).toBe(true);
      }
      expect(v.is(strict, { ...example, data: { ...example.data, [key]: undefined } }), key).toBe(false);
    }
    expect(v.is(breakpointSchemas[name], { ...example, type: "another" })).toBe(false);
  });

  test("its JSON Schema names the documented fields", () => {
    const fields = Object.keys(example.data).sort();
    expect(Object.keys(asJson(strict).properties.data.properties).sort()).toEqual(fields);
    expect(Object.keys(asJson(breakpointSchemas[name]).properties.data.anyOf[0].properties).sort()).toEqual(fields);
  });
});
