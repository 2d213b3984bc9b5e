import * as v from "valibot";
import type { Requirement } from "../../../machines/terms.ts";
import { checked } from "../../common/checked.ts";
import type { JsonObject } from "../../common/json.ts";
import { invalid, quote } from "../../common/messages.ts";
import { nearest } from "../../common/nearest.ts";
import { badId } from "./id.ts";
import { requiresSchema } from "./must.ts";
import { TIERS, type Tier } from "./spec.ts";

export interface RegistryEntry {
  readonly id: string;
  readonly tier: Tier;
  readonly command?: string | undefined;
  readonly description?: string | undefined;
  readonly rationale?: string | undefined;
  /** For a MUST. A spec can add to these, and cannot leave one out. */
  readonly requires?: readonly Requirement[] | undefined;
}

/** The checkpoints that may be used, as a list or by id. */
export type Registry = readonly RegistryEntry[] | Readonly<Record<string, Omit<RegistryEntry, "id">>>;

type EntryOf<R> = R extends readonly (infer Entry)[] ? Entry : { [Id in keyof R]: R[Id] & { id: Id } }[keyof R];

type IdAt<Entry, T extends Tier> = Entry extends { id: infer Id extends string; tier: infer Registered }
  ? T extends Registered
    ? Id
    : never
  : never;

/** With a registry, a checkpoint needs an id that is registered at its tier. */
export type Registered<R, T extends Tier> = [R] extends [Registry] ? { readonly id: IdAt<EntryOf<R>, T> } : unknown;

const entrySchema = v.object({
  id: v.string(),
  tier: v.picklist(TIERS),
  command: v.optional(v.pipe(v.union([v.string(), v.array(v.string())]), v.transform(String))),
  description: v.optional(v.string()),
  requires: v.optional(requiresSchema),
});

/**
 * Validates a registry. Returns a function that checks a checkpoint against it and fills in the fields that it
 * supplies.
 */
export function enforce(registry: Registry): (spec: JsonObject) => JsonObject {
  const entries = new Map<string, v.InferOutput<typeof entrySchema>>();
  const list = Array.isArray(registry);
  if (typeof registry !== "object")
    throw invalid(["registry"], "must be a list or a map. Read a file with readRegistry.");
  for (const [key, written] of Object.entries(registry)) {
    const place = ["registry", list ? Number(key) : key];
    const entry = checked(entrySchema, list ? written : { ...written, id: key }, place);
    const fault = badId(entry);
    if (fault) throw invalid(place, fault);
    // A misspelt `requires`, or one on another tier, is an error. Ignoring it would leave the checkpoint weaker than
    // its author meant.
    const slip = Object.keys(written).find((name) => !/^require[sd]$/.test(name) && nearest(name, ["requires"], 1));
    if (slip) throw invalid([...place, slip], "is not a field. Did you mean requires?");
    if (entry.requires && entry.tier !== "MUST")
      throw invalid([...place, "requires"], "is only for a MUST. Remove it.");
    if (entries.has(entry.id)) throw invalid(place, `repeats the id ${quote(entry.id)}. Keep one of them.`);
    entries.set(entry.id, entry);
  }

  return (spec) => {
    const { id, tier } = spec;
    if (id == null) throw invalid(["id"], "is missing. With a registry, every checkpoint needs one.");
    const entry = entries.get(String(id));
    if (!entry) {
      const meant = nearest(String(id), entries.keys(), 3);
      throw invalid(
        ["id"],
        `${quote(id)} is not in the registry. ${meant ? `Did you mean "${meant}"?` : "Register it."}`,
      );
    }
    if (entry.tier !== tier) {
      throw invalid(["tier"], `${quote(id)} is registered as ${entry.tier}, not ${tier}. Use it as ${entry.tier}.`);
    }
    const described = { ...spec, description: spec.description ?? (entry.description || undefined) };
    if (!entry.requires || tier !== "MUST") return described;
    const written = spec.requires == null ? [] : checked(requiresSchema, spec.requires, ["requires"]);
    return { ...described, requires: [...new Set([...written, ...entry.requires])] };
  };
}
