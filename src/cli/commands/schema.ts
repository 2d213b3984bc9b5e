import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { policySchema } from "../../guard/rules/schema.ts";
import { specSchemas } from "../../stops/schemas.ts";
import { defineCommand } from "../command.ts";
import { oneOf } from "../drawing.ts";
import { EXIT } from "../exit.ts";
import { print } from "../output.ts";

const SCHEMAS: typeof specSchemas = { ...specSchemas, policy: policySchema };
const NAMES = Object.keys(SCHEMAS);

/** A rule that JSON Schema cannot state is left out. It is still enforced when a spec is read. */
const CONVERSION = { target: "draft-2020-12", errorMode: "ignore", typeMode: "input" } as const;

export const command = defineCommand({
  operands: "[NAME]",
  about: `Prints the JSON Schema of one type, tier or kind of spec, or of the policy file.
With no NAME, it prints one schema that takes any spec, with each under $defs.

Names:
${NAMES.join(", ")
  .replace(/(.{1,76})(?: |$)/g, "  $1\n")
  .trimEnd()}`,
  flags: {},
  async run([name]) {
    const schema =
      name === undefined
        ? toJsonSchema(v.union(Object.values(specSchemas)), { ...CONVERSION, definitions: specSchemas })
        : toJsonSchema(SCHEMAS[oneOf("NAME", name, NAMES)] as v.GenericSchema, CONVERSION);
    await print(JSON.stringify(schema, null, 2));
    return EXIT.yes;
  },
});
