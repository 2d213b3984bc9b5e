import * as v from "valibot";
import { checked } from "../common/checked.ts";
import { HoldpointError } from "../common/error.ts";
import { isObject } from "../common/json.ts";
import { LOCALES } from "../common/locale.ts";
import { quote } from "../common/messages.ts";
import { VIAS } from "../common/via.ts";
import { type Entry, FORMAT_VERSION, type JournalRecord, versionOf } from "./record.ts";

const text = v.string();
const someText = v.optional(text);
const flag = v.optional(v.literal(true));
const identity = { id: text, key: someText, digest: someText, occurrence: v.optional(v.number()) };
const reply = {
  ref: text,
  groups: v.optional(v.array(text)),
  by: someText,
  note: someText,
  via: v.optional(v.picklist(VIAS)),
};

const names = v.optional(v.array(text));
const time = v.pipe(
  text,
  v.check((iso) => !Number.isNaN(Date.parse(iso)), "must be a time."),
);
const hold = v.object({
  expires: v.optional(time),
  approvers: names,
  except: names,
  among: names,
  quorum: v.optional(v.number()),
});
const scope = v.object({ tool: text, conversation: text, folder: someText, command: someText });

interface Shape {
  readonly schema: v.GenericSchema;
  readonly members: readonly { readonly name: string; fits(value: unknown): boolean }[];
}

function shape(entries: v.ObjectEntries): Shape {
  const schema = v.object({ v: v.picklist([1, 2]), at: text, ...entries });
  return { schema, members: Object.entries(schema.entries).map(([name, member]) => ({ name, fits: testFor(member) })) };
}

function testFor(schema: v.GenericSchema): (value: unknown) => boolean {
  if (schema === text) return (value) => typeof value === "string";
  if (schema.type !== "optional") return (value) => v.is(schema, value);
  const fits = testFor(v.unwrap(schema as v.OptionalSchema<v.GenericSchema, undefined>));
  return (value) => value === undefined || fits(value);
}

/** An answer's value and a step's result are any JSON. The value is judged by its stop, as a host's would be. */
const SHAPES: Readonly<Record<Entry["type"], Shape>> = {
  request: shape({
    ...identity,
    ref: text,
    part: v.picklist(["answer", "modification", "retry", "phrase", "confirm"]),
    locale: v.picklist(LOCALES),
    spec: v.custom(isObject, "must be a map."),
    shownKey: someText,
    custom: flag,
    api: flag,
    reason: someText,
    hold: v.optional(hold),
    offers: v.optional(v.object({ edit: flag, grant: v.optional(scope), needs: v.optional(v.array(scope)) })),
  }),
  answer: shape({
    ...reply,
    unattended: flag,
    taken: flag,
    skip: someText,
    grant: v.optional(v.picklist(["1h", "conversation"])),
    granted: someText,
    alsoGranted: names,
  }),
  approval: shape({ ...reply, by: text }),
  withdrawn: shape(reply),
  expired: shape({ ref: text }),
  denied: shape({ ...identity, call: v.object({ tool: text, cwd: someText }), reason: text }),
  revoked: shape({ grant: text, by: someText, note: someText }),
  cancel: shape(reply),
  stale: shape({ refs: v.array(text), replaced: flag }),
  delivered: shape({ refs: v.array(text) }),
  shown: shape(identity),
  check: shape({ ...identity, passed: v.boolean() }),
  "step-started": shape({
    ...identity,
    input: text,
    checks: v.array(v.number()),
    call: v.optional(v.object({ refs: v.array(text), editOf: someText })),
  }),
  "step-done": shape({ start: v.number() }),
  "step-failed": shape({ start: v.number(), error: text }),
};

const RESTORE = "Restore the journal from a copy.";

export function damagedRecord(seq: number, problem: string, fix = RESTORE): HoldpointError {
  return new HoldpointError("damaged", `Record ${seq} of the journal ${problem}. ${fix}`, { line: seq });
}

/** Runs what reads a record. If that finds bad input, it is the journal that is at fault and not the caller. */
export function readingRecord<Result>(seq: number, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof HoldpointError)) throw error;
    throw damagedRecord(seq, `is not one that holdpoint wrote (${error.message.split(/\.(?: |$)/, 1)})`);
  }
}

/** Refuses a record that a later reader would refuse. */
export function checkShape(record: JournalRecord): void {
  const { schema, members } = SHAPES[record.type];
  // Checking member by member spares the copy of each record that the whole schema would make.
  if (!members.every(({ name, fits }) => fits((record as Record<string, unknown>)[name]))) checked(schema, record);
}

/** What a store gave as its record `seq`. A store knows nothing of what records mean, so nothing is assumed. */
export function checkedRecord(stored: unknown, seq: number): JournalRecord {
  if (!isObject(stored)) throw damagedRecord(seq, "is not a record");
  if (typeof stored.v === "number" && stored.v > FORMAT_VERSION) {
    throw damagedRecord(seq, `is in format ${quote(stored.v)}`, "Upgrade holdpoint to open it.");
  }
  if (stored.seq !== seq) throw damagedRecord(seq, "is missing");
  if (typeof stored.type !== "string" || !Object.hasOwn(SHAPES, stored.type)) {
    throw damagedRecord(seq, "is of an unknown type", "Upgrade holdpoint, or restore the journal from a copy.");
  }
  const record = stored as unknown as JournalRecord;
  readingRecord(seq, () => checkShape(record));
  if (record.v < versionOf(record)) throw damagedRecord(seq, `says more than format ${record.v} can`);
  return record;
}
