import * as fc from "fast-check";
import { expect, test } from "vitest";
import { HoldpointError } from "../src/common/error.ts";
import { nextLine, START, scan } from "../src/journal/stores/file/lines.ts";
import { recordOf } from "../src/testing/journal-conformance-case.ts";
import { expectReached } from "../tests/support/fuzzing.ts";
import { expectPrintable } from "./edits.ts";

const read = (bytes) => scan(bytes, START, "run.jsonl");
const records = [recordOf(1, 'é\n"}'), recordOf(2, { hash: "a".repeat(64) }), recordOf(3, false)];
const journal = records.reduce(
  (bytes, record) => Buffer.concat([bytes, Buffer.from(nextLine(record, read(bytes)).text)]),
  Buffer.alloc(0),
);

// Most of what a reader decides, it decides at the ends of lines.
const lineEnds = [0, ...[...journal.keys()].filter((at) => journal[at] === 0x0a).flatMap((at) => [at - 1, at, at + 1])];
const place = fc.oneof(fc.constantFrom(...lineEnds), fc.nat(journal.length));
const scrap = fc.oneof(
  fc
    .constantFrom("", "\n", "\r", "\r\n", " ", "\0\0", "\ufeff", "}", '{"v":1,"seq":4,', '{"v":2}', "null")
    .map((text) => Buffer.from(text)),
  fc.uint8Array({ maxLength: 3 }),
  fc.tuple(place, place).map(([start, end]) => journal.subarray(start, end)),
);
const splice = fc.tuple(place, fc.oneof(fc.constant(0), fc.nat(3), fc.nat(journal.length)), scrap);

test("spliced bytes give the first records just as they were written, or are refused with a line that they have", () => {
  const reached = { read: 0, refused: 0 };
  fc.assert(
    fc.property(fc.array(splice, { minLength: 1, maxLength: 3 }), (splices) => {
      const bytes = splices.reduce(
        (all, [at, cut, put]) => Buffer.concat([all.subarray(0, at), put, all.subarray(at + cut)]),
        journal,
      );
      let file = { records: [] };
      try {
        file = read(bytes);
      } catch (error) {
        if (!(error instanceof HoldpointError && error.code === "damaged")) throw error;
        expectPrintable(error.message);
        reached.refused++;
        return error.line <= bytes.toString("latin1").split("\n").length;
      }
      reached.read++;
      expect(file.records).toEqual(records.slice(0, file.records.length));
      const next = recordOf(file.records.length + 1, "next");
      const appended = Buffer.concat([bytes.subarray(0, file.length), Buffer.from(nextLine(next, file).text)]);
      expect(read(appended).records).toEqual([...file.records, next]);
    }),
  );
  expectReached(reached);
});
