import { quote } from "../../common/messages.ts";
import { nearest } from "../../common/nearest.ts";
import { idFaults } from "../../node/registry/ids.ts";
import type { Row } from "../../node/registry/row.ts";
import { badId, isId, toId } from "../../stops/checkpoints/id.ts";
import { TIERS } from "../../stops/checkpoints/spec.ts";
import type { Annotation } from "./annotations.ts";

export interface Finding {
  readonly rule: "unregistered" | "tier-mismatch" | "bad-id" | "duplicate-id" | "unused";
  readonly id: string;
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

export interface Report {
  readonly annotations: number;
  readonly findings: Finding[];
}

/** A "did you mean" searches the whole registry, so only the first few unregistered ids get one. */
const MAX_SUGGESTIONS = 20;

/**
 * One checkpoint may be annotated in many places: several commands share it, or a command points to the file that
 * enforces it. So `duplicate-id` is about the registry's rows alone.
 */
export function lint(registryFile: string, rows: readonly Row[], marks: readonly Annotation[]): Report {
  const registered = new Map<string, Row>();
  for (const row of rows)
    if (!registered.has(correctedId(row.entry.id))) registered.set(correctedId(row.entry.id), row);
  const annotations = marks.filter(({ tier, id }) => TIERS.some((each) => each === tier) || registered.has(id));
  const findings: Finding[] = [];
  let suggestions = 0;

  for (const { file, line, tier, id } of annotations) {
    const entry = registered.get(correctedId(id))?.entry;
    const malformed = id === "" ? "the annotation has no id. Write one after the tier." : badId({ id });
    if (malformed) findings.push({ rule: "bad-id", id, file, line, message: malformed });
    if (entry && entry.tier !== tier) {
      const message = `${quote(id)} is ${tier.slice(0, 20)} here and ${entry.tier} in the registry. Make them agree.`;
      findings.push({ rule: "tier-mismatch", id, file, line, message });
    }
    if (!entry && !malformed) {
      const near =
        suggestions++ < MAX_SUGGESTIONS ? nearest(id, registered.keys(), Math.min(3, id.length / 3)) : undefined;
      const message = `${quote(id)} is not in the registry. ${near ? `Did you mean ${near}?` : "Add a row for it."}`;
      findings.push({ rule: "unregistered", id, file, line, message });
    }
  }

  const used = new Set(annotations.map(({ id }) => correctedId(id)));
  const unused = [...registered]
    .filter(([id]) => !used.has(id))
    .map(([, row]) => ({
      rule: "unused" as const,
      row,
      message: `${quote(row.entry.id)} has no annotation. Add one where it applies, or remove its row.`,
    }));
  const inRegistry = [...idFaults(rows), ...unused].map(({ rule, row, message }) => ({
    rule,
    id: row.entry.id,
    file: registryFile,
    line: row.line() ?? 1,
    message,
  }));
  return { annotations: annotations.length, findings: findings.concat(inRegistry.sort((a, b) => a.line - b.line)) };
}

/** A badly formed id is matched by its corrected form, so that one typo gives one finding. */
function correctedId(id: string): string {
  return isId(id) ? id : toId(id);
}
