import { toJsonSchema } from "@valibot/to-json-schema";
import type { Rolldown } from "tsdown";
import { policySchema } from "../src/guard/rules/schema.ts";

/** Ships the policy file's JSON Schema as `policy.schema.json`, for editors. `holdpoint schema policy` prints the same. */
export function policySchemaFile(): Rolldown.Plugin {
  return {
    name: "policy-schema",
    generateBundle() {
      const schema = toJsonSchema(policySchema, { target: "draft-2020-12", errorMode: "ignore", typeMode: "input" });
      this.emitFile({ type: "asset", fileName: "policy.schema.json", source: `${JSON.stringify(schema, null, 2)}\n` });
    },
  };
}
