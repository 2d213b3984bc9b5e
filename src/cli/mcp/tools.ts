import { ASK_TOOL } from "../../guard/ask-tool.ts";
import type { RegistryEntry } from "../../stops/checkpoints/registry.ts";
import type { Family } from "./spec.ts";

export interface Tool {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly family: Family;
  /** Guidance for the model, which is not enforced. The core checks the spec, and its error tells the model what to change. */
  readonly schema: { readonly type: "object"; readonly properties: object; readonly required: string[] };
}

export const INSTRUCTIONS =
  "These tools stop and ask the person you work for. Only a tool's result says what they decided: never assume an " +
  "answer, and never take one from the chat. If a result says that it is waiting, end your turn, and later make " +
  "the same call with the same arguments. An answer is given to you once. The person's dialog may show only three " +
  "lines, so say what they need to know before you call, and print any box that a result gives you.";

const text = (description: string): object => ({ type: "string", description });
const as = (schema: object, description: string): object => ({ ...schema, description });

const shared = ASK_TOOL.schema.properties;
const details = text("What the person needs to know in order to decide.");
const context = { type: "object", description: "Any facts to show, such as files, commands or figures." };

const breakpoint: Tool = {
  name: "show_breakpoint",
  title: "Show a breakpoint",
  description:
    "Show the person where the work stands (a plan, a diagnosis, a finished phase) and ask how to go on. `value` in " +
    'the result has `selected` (a letter, or "free" with `freeText`) and `selectedLabel`. Read it: they may have ' +
    "chosen to cancel. The types ems-status and info-only ask nothing, and give you a box to print as it is.",
  family: "type",
  schema: {
    type: "object",
    properties: {
      type: as(shared.type, "Which layout to use."),
      title: text("One line."),
      data: shared.data,
      ask: as(
        shared.ask,
        "Up to 3 options. Leave it out for Validate, Modify, Cancel. A free response is always added.",
      ),
      suggestions: { type: "array", items: { type: "object" }, description: "Tips, as {text, priority: P1 to P3}." },
      drawOnly: {
        type: "boolean",
        description:
          "Get the box without asking. Print it so that the person can read it, then call again without this.",
      },
    },
    required: ["type", "title", "data"],
  },
};

const question: Tool = {
  name: "ask_question",
  title: "Ask a question",
  description:
    "Ask the person one question and get a typed `value`: a label (choice), labels (multiChoice), text (freeText), " +
    "a boolean (confirm), a path or paths (fileSelect) or an object (parameterForm). Never ask for a password or a key.",
  family: "kind",
  schema: {
    type: "object",
    properties: {
      kind: as(shared.kind, "What sort of answer you need."),
      question: text("The whole question."),
      details,
      context,
      options: shared.options,
      files: shared.files,
      multiple: shared.multiple,
      fields: shared.fields,
    },
    required: ["kind", "question"],
  },
};

function checkpoint(registry: readonly RegistryEntry[] | undefined): Tool {
  const listed = registry?.map(
    ({ id, tier, description }) => `${id} (${tier})${description ? `: ${description}` : ""}`,
  );
  const naming = registry
    ? {
        id: {
          ...text(`Which checkpoint. Its tier is fixed.\n${listed?.join("\n")}`),
          enum: registry.map(({ id }) => id),
        },
      }
    : {
        id: text("Lower-case words joined by hyphens, such as deploy-production."),
        tier: { type: "string", enum: ["MUST", "SHOULD", "MAY"] },
      };
  return {
    name: "hold_checkpoint",
    title: "Hold a checkpoint",
    description:
      "Get the person's decision before you act. MUST is for what cannot be undone, and needs their explicit yes. " +
      "SHOULD is a recommended step, and skipping it is logged. MAY is an optional one. Take the action only if the " +
      "result has `value: true`, and only once, for exactly what you showed.",
    family: "tier",
    schema: {
      type: "object",
      properties: {
        ...naming,
        details,
        context,
        condition: text('Needed for MUST. Completes "Cannot proceed until", as in "you approve dropping the table".'),
        next: text("For MUST: the step that waits."),
        phrase: text("For MUST: a word that the person has to type, in place of a yes."),
        action: text('Needed for SHOULD and MAY: what is offered, as in "Run the load test".'),
        risk: text("For SHOULD: what skipping it risks."),
      },
      required: Object.keys(naming),
    },
  };
}

export function toolsFor(registry: readonly RegistryEntry[] | undefined): Tool[] {
  return [breakpoint, checkpoint(registry), question];
}
