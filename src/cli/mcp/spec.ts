import type { RegistryEntry } from "../../checkpoints/registry.ts";
import { refuseSlowPatterns } from "../../hosts/tools/pattern.ts";
import type { JsonObject } from "../../json.ts";
import { invalid, quote } from "../../spec/issues.ts";
import { specJson } from "../../spec/parse.ts";

export type Family = "type" | "tier" | "kind";

/** A model's arguments as a spec, less whatever would let the model weaken the stop or stall the server. */
export function modelSpec(family: Family, input: unknown, registry: readonly RegistryEntry[] | undefined): JsonObject {
  const { key, volatile: _, ...written } = specJson(input ?? {});
  const spec = family === "tier" && registry ? registered(written, registry) : written;
  if (spec[family] == null) throw invalid([family], "is missing. This tool needs it.");
  if (spec.secret) throw invalid(["secret"], "the answer would reach you, so it cannot be one. Do not ask for it.");
  const entry = registry?.find(({ id }) => id === spec.id);
  if (entry && family !== "tier") throw invalid(["id"], `${quote(entry.id)} is a checkpoint. Use hold_checkpoint.`);
  if (spec.check !== undefined || [spec.requires, entry?.requires].flat().includes("check")) {
    throw invalid([], "This checkpoint needs a check, and this server runs none. It cannot be passed here.");
  }
  refuseSlowPatterns(spec);

  // As a key it would make one answer stand for ever. Shown, it still tells one request from another.
  if (key == null) return spec;
  const about = { block: "paragraph", text: typeof key === "string" ? key : JSON.stringify(key) };
  return { ...spec, blocks: [about, ...[spec.blocks ?? []].flat()] };
}

/** The tier, the name and the skip line are the registry's, whatever the model says. The core refuses any other id. */
function registered(spec: JsonObject, registry: readonly RegistryEntry[]): JsonObject {
  const entry = registry.find(({ id }) => id === spec.id);
  if (!entry) return { ...spec, tier: "MUST" };
  // A menu logs no skip, whatever is picked.
  if (spec.options != null)
    throw invalid(["options"], "a registered checkpoint takes a yes or a no. Use ask_question.");
  const { title, skipOn: _on, skipLabel: _label, ...rest } = spec;
  const name = entry.description ? { description: entry.description } : title != null && { title };
  return { ...rest, ...name, tier: entry.tier };
}
