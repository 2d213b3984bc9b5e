import type { JsonObject } from "../../common/json.ts";
import { invalid, quote } from "../../common/messages.ts";
import { asMeant } from "../../guard/model-input.ts";
import type { RegistryEntry } from "../../stops/checkpoints/registry.ts";
import { specJson } from "../../stops/parse.ts";

export type Family = "type" | "tier" | "kind";

/** A model's arguments as a spec, without whatever would let the model weaken the stop. */
export function modelSpec(family: Family, input: unknown, registry: readonly RegistryEntry[] | undefined): JsonObject {
  const { key, volatile: _, ...written } = specJson(asMeant(input ?? {}));
  const spec = family === "tier" && registry ? registered(written, registry) : written;
  if (spec[family] == null) throw invalid([family], "is missing. This tool needs it.");
  if (spec.secret) throw invalid(["secret"], "the answer would reach you, so it cannot be one. Do not ask for it.");
  const entry = registry?.find(({ id }) => id === spec.id);
  if (entry && family !== "tier") throw invalid(["id"], `${quote(entry.id)} is a checkpoint. Use hold_checkpoint.`);
  if (spec.check !== undefined || [spec.requires, entry?.requires].flat().includes("check")) {
    throw invalid([], "This checkpoint needs a check, and this server runs none. It cannot be passed here.");
  }

  // A real key would let the model reuse one answer for ever. Show it as text instead, which still tells requests apart.
  if (key == null) return spec;
  const about = { block: "paragraph", text: typeof key === "string" ? key : JSON.stringify(key) };
  return { ...spec, blocks: [about, ...[spec.blocks ?? []].flat()] };
}

/** Takes the tier, name and skip line from the registry, whatever the model sent. The core refuses unregistered ids. */
function registered(spec: JsonObject, registry: readonly RegistryEntry[]): JsonObject {
  const entry = registry.find(({ id }) => id === spec.id);
  if (!entry) return { ...spec, tier: "MUST" };
  // Refuse options: a checkpoint with a menu never logs a skip, so the model could use one to avoid that record.
  if (spec.options != null)
    throw invalid(["options"], "a registered checkpoint takes a yes or a no. Use ask_question.");
  const { title, skipOn: _on, skipLabel: _label, ...rest } = spec;
  const name = entry.description ? { description: entry.description } : title != null && { title };
  return { ...rest, ...name, tier: entry.tier };
}
