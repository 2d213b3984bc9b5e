import type { View } from "../../../renderers/view.ts";
import { typedArguments } from "../../guard/dialog.ts";
import { plainLine } from "../../guard/plain.ts";
import type { Input, Prompt, Reply } from "../../index.ts";
import { mcpWording } from "../../locales/mcp.ts";
import { formMessage } from "./message.ts";
import { fieldName, fieldProperty, fieldValue, oneOf, type Property, type Words, yesOrNo } from "./properties.ts";

export type Asking = Extract<Prompt, { expects: "answer" }>;

type Content = Readonly<Record<string, unknown>>;

/** The parameters of `elicitation/create`. */
export interface FormRequest {
  readonly mode: "form";
  readonly message: string;
  readonly requestedSchema: { type: "object"; properties: Record<string, Property>; required: string[] };
}

/** One control as a flat form. `read` gives undefined where the person filled in nothing. */
interface Form {
  readonly properties: Record<string, Property>;
  readonly required?: string[];
  read(content: Content): Reply | undefined;
}

/**
 * The elicitation form for a prompt. No field has a `default`, because a client may fill one in by itself and so answer
 * for the person.
 */
export function requestFor(prompt: Asking, before: readonly View[]): FormRequest {
  const { properties, required = [] } = formFor(prompt);
  const message = formMessage(prompt, before);
  return { mode: "form", message, requestedSchema: { type: "object", properties, required } };
}

/**
 * Converts an elicitation result to a reply. A decline cancels and is not a no, because an unattended client also
 * declines, and a no can skip a SHOULD.
 */
export function replyTo(prompt: Asking, result: unknown): Reply {
  const { action, content } = Object(result);
  if (action === "decline") return { cancel: true, note: noteIn(content) };
  const filled = Object.entries(Object(content)).filter(([, value]) => !isBlank(value));
  const reply = action === "accept" ? formFor(prompt).read(Object.fromEntries(filled)) : undefined;
  return reply ? { ...reply, note: prompt.input.control === "form" ? undefined : noteIn(content) } : { defer: true };
}

function isBlank(value: unknown): boolean {
  return value == null || (typeof value === "string" && value.trim() === "");
}

function noteIn(content: unknown): string | undefined {
  const { note } = Object(content);
  return typeof note === "string" ? note : undefined;
}

function formFor(prompt: Asking): Form {
  const form = controlForm(prompt);
  return prompt.call && prompt.input.control !== "select" ? callForm(form, prompt) : form;
}

/** The most of a call's arguments that is repeated beside the field for an edit. The message has them all. */
const MAX_REPEATED = 500;

/** Adds a tool call's other ways to answer: a no with a reason, an edit and a grant. */
function callForm(form: Form, { call, offers, input, locale }: Asking): Form {
  const words = mcpWording[locale];
  const properties: Form["properties"] = { ...form.properties };
  // A phrase is a text field, which has no way to say no.
  const phrase = input.control === "text";
  if (phrase) properties.refuse = { type: "boolean", title: words.refuse };
  properties.note = { type: "string", title: words.reason };
  if (offers?.edit) {
    const now = JSON.stringify(call?.input);
    const description = plainLine(words.editHint(now.length > MAX_REPEATED ? "{...}" : now));
    properties.arguments = { type: "string", title: words.edit, description };
  }
  if (offers?.grant) {
    const menu = { type: "string", enum: Object.keys(words.grants), enumNames: Object.values(words.grants) } as const;
    properties.grant = { ...menu, title: words.grant, description: plainLine(words.grantHint(offers.grant)) };
  }
  return {
    properties,
    required: phrase ? [] : form.required,
    read(content) {
      if (content.refuse === true) return { value: false };
      const reply = form.read(content);
      // A no stands, whatever else was filled in.
      if (!reply || content.answer === "no") return reply;
      const grant = content.grant === "once" ? undefined : (content.grant as Reply["grant"]);
      return {
        ...reply,
        grant,
        input: content.arguments === undefined ? undefined : typedArguments(content.arguments),
      };
    },
  };
}

function controlForm({ input, fallback, locale }: Asking): Form {
  const words = mcpWording[locale];
  if (fallback) return typed(input, words);
  const note: Property = { type: "string", title: words.note };
  switch (input.control) {
    case "confirm":
      return {
        properties: { answer: { ...yesOrNo(words, input.default), title: words.answer }, note },
        required: ["answer"],
        read: ({ answer }) => (answer === undefined ? undefined : { text: String(answer) }),
      };
    case "select": {
      const answer = { ...oneOf(input.options, words), title: words.answer };
      if (!input.free) return { properties: { answer, note }, required: ["answer"], read: asValue };
      const freeText: Property = { type: "string", title: plainLine(input.free.label), description: words.instead };
      // Free text wins over the selected option, since a client may have preselected the first one.
      const read: Form["read"] = (content) =>
        content.freeText === undefined ? asValue(content) : { value: { freeText: content.freeText } };
      return { properties: { answer, freeText, note }, read };
    }
    case "multiselect":
      return multiselect(input, words);
    case "text": {
      // A MUST's message starts with its condition, so the phrase to type is given here.
      const description = input.declinable ? { description: plainLine(input.question) } : {};
      const answer: Property = { type: "string", title: words.answer, ...description };
      const properties: Form["properties"] = input.declinable ? { answer, note } : { answer };
      const form = { properties, required: ["answer"], read: asValue };
      if (input.default !== undefined) return orTicked(form, words.takeDefault, { default: true });
      return input.optional ? orTicked(form, words.leaveEmpty, { value: "" }) : form;
    }
    case "form":
      return fields(input, words);
  }
}

function asValue({ answer }: Content): Reply | undefined {
  return answer === undefined ? undefined : { value: answer };
}

function typed({ hint }: Input, words: Words): Form {
  return {
    properties: { answer: { type: "string", title: words.answer, description: plainLine(hint) } },
    required: ["answer"],
    read: ({ answer }) => (answer === undefined ? undefined : { text: String(answer) }),
  };
}

function multiselect(input: Extract<Input, { control: "multiselect" }>, words: Words): Form {
  const { enum: values, enumNames } = oneOf(input.options, words);
  const items = { anyOf: values.map((value, index) => ({ const: value, title: enumNames[index] })) };
  const form: Form = {
    properties: { answer: { type: "array", title: words.answer, items, maxItems: input.max } },
    required: ["answer"],
    read: (content) => (Array.isArray(content.answer) && content.answer.length === 0 ? undefined : asValue(content)),
  };
  const preset = input.default?.length ? orTicked(form, words.takeDefault, { default: true }) : form;
  return input.min === 0 ? orTicked(preset, words.leaveEmpty, { value: [] }, "_none") : preset;
}

function fields(input: Extract<Input, { control: "form" }>, words: Words): Form {
  const named = input.fields.map((field, index) => [fieldName(field, index), field] as const);
  const required = named.filter(([, field]) => field.required && field.default === undefined).map(([name]) => name);
  const form: Form = {
    properties: Object.fromEntries(named.map(([name, field]) => [name, fieldProperty(field, words)])),
    required,
    read(content) {
      const filled = named.filter(([name]) => content[name] !== undefined);
      const entries = filled.map(([name, field]) => [field.name, fieldValue(field, content[name])]);
      return entries.length > 0 ? { value: Object.fromEntries(entries) } : undefined;
    },
  };
  return required.length > 0 ? form : orTicked(form, words.leaveFields, { value: {} });
}

/**
 * Adds a checkbox that sends `reply`. An empty form counts as no answer, so this is how a person says that they meant
 * to leave it empty.
 */
function orTicked(form: Form, title: string, reply: Reply, name = "_default"): Form {
  return {
    properties: { ...form.properties, [name]: { type: "boolean", title } },
    read: (content) => form.read(content) ?? (content[name] === true ? reply : undefined),
  };
}
