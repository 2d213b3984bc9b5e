import { isObject, type Json } from "../../common/json.ts";
import { quote } from "../../common/messages.ts";
import { nearest } from "../../common/nearest.ts";
import { fileError } from "../../documents/source.ts";
import type { RegistryEntry } from "../../stops/checkpoints/registry.ts";
import { TIERS } from "../../stops/checkpoints/spec.ts";

const CONDITIONS = ["check", "phrase", "confirm"] as const;
const FIELDS = ["id", "tier", "command", "description", "rationale", "requires"] as const;

export type Field = (typeof FIELDS)[number];

/** One checkpoint of a registry file. Its id may still be badly formed or repeated, which the linter reports. */
export interface Row {
  readonly entry: RegistryEntry;
  line(): number | undefined;
}

/** The field that a column or a key names, if any. Others, such as an owner, are the team's own. */
export function fieldOf(name: string): Field | undefined {
  const word = name
    .trim()
    .toLowerCase()
    .replace(/^checkpoint[\s_-]*|\(s\)$|:$/g, "");
  return FIELDS.find((field) => field === word || `${field}s` === word);
}

export function toRow(
  name: string,
  cells: Iterable<readonly [string, Json | undefined]>,
  lineOf: (key?: string) => number | undefined,
): Row {
  const given = new Map<Field, { key: string; value: Json }>();
  for (const [key, value] of cells) {
    const field = fieldOf(key);
    // Unknown keys are ignored, except a misspelt `requires`: ignoring it would leave a MUST weaker than intended.
    if (!field && nearest(key, ["requires"], 1) && key.toLowerCase() !== "required") {
      throw fileError(name, lineOf(key), `${quote(key)} is not a field. Did you mean requires?`);
    }
    if (field && given.has(field)) throw fileError(name, lineOf(key), `gives ${field} twice. Keep one.`);
    if (field && value !== undefined && value !== null) given.set(field, { key, value });
  }

  function refuse(field: Field, message: string): never {
    throw fileError(name, lineOf(given.get(field)?.key), message);
  }

  function text(field: Field): string {
    const parts = [given.get(field)?.value ?? []].flat();
    if (parts.some((part) => isObject(part) || Array.isArray(part)))
      refuse(field, `${field} must be text. Put quotes around it.`);
    return parts.join(", ").trim();
  }

  const id = text("id") || refuse("id", "this checkpoint has no id. Give it one, such as deploy-confirm.");
  const tier =
    TIERS.find((each) => each === text("tier").toUpperCase()) ??
    refuse(
      "tier",
      `${quote(id)} has ${text("tier") ? `the tier ${quote(text("tier"))}` : "no tier"}. Write MUST, SHOULD or MAY.`,
    );
  const requires = (
    text("requires")
      .toLowerCase()
      .match(/[^\s,;+&\-–—]+/g) ?? []
  )
    .filter((word) => word !== "and")
    .map(
      (word) =>
        CONDITIONS.find((each) => each === word) ??
        refuse("requires", `${quote(id)} requires ${quote(word)}. Write check, phrase or confirm.`),
    );
  if (requires.length > 0 && tier !== "MUST")
    refuse("requires", `${quote(id)} is a ${tier}, and only a MUST has requires. Remove it, or change the tier.`);
  const [command, description, rationale] = [text("command"), text("description"), text("rationale")];
  return {
    entry: {
      id,
      tier,
      ...(command && { command }),
      ...(description && { description }),
      ...(rationale && { rationale }),
      ...(requires.length > 0 && { requires: [...new Set(requires)] }),
    },
    line: () => lineOf(),
  };
}
