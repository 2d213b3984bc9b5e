const text: object = { type: "string" };
const option = { type: "object", properties: { label: text, description: text }, required: ["label"] };
const about = (schema: object, description: string): object => ({ ...schema, description });

const field = {
  type: "object",
  properties: {
    name: text,
    type: { type: "string", enum: ["string", "number", "integer", "boolean", "enum"] },
    label: text,
    required: { type: "boolean" },
    min: { type: "number" },
    max: { type: "number" },
    options: about({ type: "array", items: text }, "The values of an enum."),
  },
  required: ["name", "type"],
};

const KINDS = ["choice", "multiChoice", "freeText", "confirm", "fileSelect", "parameterForm"];

/** Each type of breakpoint, and its `data`. */
const TYPES = {
  validation: "context, item_to_validate",
  analysis: "exploration, questions[{text, suggestion}], evaluation",
  "plan-review": "metrics, validations, preview_next{tasks[{title, time}]}",
  "phase-transition": "phase_completed, phase_next, summary",
  decomposition: "source_file, specs[{id, title, effort, deps}]",
  diagnostic: "root_cause, confidence, solutions[{id, title, effort, risk}]",
  "ems-status": "ems{score, axes}, done, open (only shown)",
  "info-only": "summary, metrics (only shown)",
};

/**
 * How the tool is described to a model. The schema is one flat object, since several providers refuse a union at the
 * top, and it only guides: the core checks the spec, and its error tells the model what to change.
 */
export const ASK_TOOL = {
  name: "askPerson",
  description:
    "Ask the person, and get their answer. Give `kind` and `question` for a question, or `type`, `title` and `data` " +
    "for a breakpoint, which shows where the work stands and asks how to go on. Never ask for a password or a key.",
  schema: {
    type: "object" as const,
    properties: {
      kind: about({ type: "string", enum: KINDS }, "For a question. Leave out `type`."),
      question: about(text, "With `kind`."),
      details: about(text, "With `kind`: what the person needs to know in order to answer."),
      options: about({ type: "array", items: option }, "For choice and multiChoice."),
      files: about({ type: "array", items: text }, "For fileSelect: the paths to pick from."),
      multiple: about({ type: "boolean" }, "For fileSelect."),
      fields: about({ type: "array", items: field }, "For parameterForm."),
      type: about({ type: "string", enum: Object.keys(TYPES) }, "For a breakpoint. Leave out `kind`."),
      title: text,
      data: about(
        { type: "object", additionalProperties: true },
        `With \`type\`. ${Object.entries(TYPES)
          .map(([type, data]) => `${type}: ${data}.`)
          .join(" ")}`,
      ),
      ask: about(
        { type: "object", properties: { question: text, options: { type: "array", items: option, maxItems: 3 } } },
        "With `type`. A free response is always added to the options.",
      ),
    },
    required: [],
    additionalProperties: true as const,
  },
};
