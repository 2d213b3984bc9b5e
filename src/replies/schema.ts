import type { JsonObject } from "../common/json.ts";
import type { FormField } from "../stops/spec/prompt.ts";
import type { Control } from "../stops/spec/stop.ts";

/** The JSON Schema of the `value` that answers a control. It never holds a MUST's phrase, which a client might fill in. */
export function answerSchema(control: Control): JsonObject {
  switch (control.control) {
    case "select": {
      const option = defined({
        type: "string",
        enum: control.options.map(({ value }) => value),
        default: control.default,
      });
      const freeText = { type: "string", minLength: 1 };
      return control.free ? { anyOf: [option, objectSchema({ freeText }, ["freeText"])] } : option;
    }
    case "multiselect": {
      const items = { type: "string", enum: control.options.map(({ value }) => value) };
      const { min: minItems, max: maxItems } = control;
      return defined({ type: "array", items, uniqueItems: true, minItems, maxItems, default: control.default });
    }
    case "confirm":
      return defined({ type: "boolean", default: control.default });
    case "text": {
      const { minLength, maxLength, pattern, secret: writeOnly } = control;
      return defined({ type: "string", minLength, maxLength, pattern, writeOnly, default: control.default });
    }
    case "form":
      return objectSchema(
        Object.fromEntries(control.fields.map((field) => [field.name, fieldSchema(field)])),
        control.fields.filter((field) => field.required && field.default === undefined).map(({ name }) => name),
      );
  }
}

function fieldSchema(field: FormField): JsonObject {
  const { type, label: title, description, min: minimum, max: maximum, minLength, maxLength, pattern } = field;
  const shape = type === "enum" ? { type: "string", enum: field.options } : { type, minimum, maximum };
  return defined({ ...shape, title, description, minLength, maxLength, pattern, default: field.default });
}

function objectSchema(properties: JsonObject, required: readonly string[]): JsonObject {
  return { type: "object", properties, required, additionalProperties: false };
}

function defined(schema: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== undefined));
}
