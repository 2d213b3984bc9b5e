// Takes the place of the MCP server's Node shims in the build. They bring in Ajv, and here the core checks all input.
export { default as process } from "node:process";

export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error("holdpoint mcp is built without a JSON Schema validator.");
  }
}
