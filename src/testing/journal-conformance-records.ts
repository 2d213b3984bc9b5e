import type { Json } from "../common/json.ts";
import type { Page } from "../journal/journal.ts";
import type { JournalRecord } from "../journal/record.ts";
import { type Cases, handles, recordOf, same } from "./journal-conformance-case.ts";

function roundTrip(values: () => Json[]): Cases[string] {
  return async (open) => {
    const journal = await open();
    const records = values().map((value, index) => recordOf(index + 1, value));
    for (const record of records) same(await journal.append(record), true, `append of record ${record.seq}`);
    same(await (await open()).read(0), records, "the records read back");
  };
}

export const recordCases: Cases = {
  async "a new journal has no records"(open) {
    same(await (await open()).read(0), [], "read(0)");
  },

  async "records come back in order, from any point"(open) {
    const journal = await open();
    // More than ten records, to catch a store that sorts `seq` as text.
    const records = Array.from({ length: 12 }, (_, index) => recordOf(index + 1));
    for (const record of records) same(await journal.append(record), true, `append of record ${record.seq}`);
    for (const after of [5, 12, 0, 11, 1, 40]) {
      same(await journal.read(after), records.slice(after), `read(${after})`);
      same(await (await open()).read(after), records.slice(after), `read(${after}) on a new handle`);
    }
  },

  async "a read that stops early says so, and its pages add up to the journal"(open) {
    const journal = await open();
    const records = [10, 5000, 10, 10, 5000, 5000, 10].map((size, index) => recordOf(index + 1, "é".repeat(size)));
    for (const record of records) await journal.append(record);
    for (const bytes of [1, 4000, 1_000_000]) {
      for (const reader of [journal, await open()]) {
        const found: JournalRecord[] = [];
        for (let more = true; more && found.length <= records.length; ) {
          const page: Page = { bytes };
          const given = await reader.read(found.length, page);
          found.push(...given);
          more = page.more === true && given.length > 0;
        }
        same(found, records, `pages of ${bytes} bytes`);
      }
    }
  },

  async "a handle sees what another has appended since it last read"(open) {
    const [one, other] = [await open(), await open()];
    for (let seq = 1; seq <= 4; seq++) {
      const [writer, reader] = seq % 2 ? [one, other] : [other, one];
      same(await reader.read(seq - 1), [], `read(${seq - 1}) before the append`);
      same(await writer.append(recordOf(seq)), true, `append of record ${seq}`);
      same(await reader.read(seq - 1), [recordOf(seq)], `read(${seq - 1}) after the append`);
    }
  },

  async "a seq that is taken is refused, and the first record stays"(open) {
    const journal = await open();
    await journal.append(recordOf(1));
    await journal.append(recordOf(2));
    same(await journal.append(recordOf(2)), false, "the same append again");
    same(await (await open()).append(recordOf(1, "late")), false, "append of a taken seq");
    same(await journal.read(0), [recordOf(1), recordOf(2)], "read(0)");
  },

  async "a seq that would leave a gap is refused"(open) {
    const journal = await open();
    same(await journal.append(recordOf(2)), false, "append of record 2 to an empty journal");
    await journal.append(recordOf(1));
    same(await journal.append(recordOf(3)), false, "append of record 3 after record 1");
    same(await journal.read(0), [recordOf(1)], "read(0)");
  },

  async "of writers racing for one seq, exactly one wins"(open) {
    const journals = await handles(open, 6);
    // Each handle writes twice, since calls on one handle can race too.
    const writers = [...journals, ...journals];
    for (let seq = 1; seq <= 4; seq++) {
      const won = await Promise.all(writers.map((journal, index) => journal.append(recordOf(seq, index))));
      same(won.filter(Boolean).length, 1, `winners of record ${seq}`);
      for (const journal of journals) {
        same(await journal.read(seq - 1), [recordOf(seq, won.indexOf(true))], "the winner's record");
      }
    }
  },

  async "journals in one store are apart"(open, another) {
    const [one, other] = [await open(), await (await another())()];
    await one.append(recordOf(1, "one"));
    same(await other.append(recordOf(1, "other")), true, "append to a second journal");
    same(await one.read(0), [recordOf(1, "one")], "the first journal");
    same(await other.read(0), [recordOf(1, "other")], "the second journal");
  },

  async "changing a record that was appended or read does not change the journal"(open) {
    const journal = await open();
    const list = ["kept"];
    await journal.append(recordOf(1, list));
    list.push("changed after append");
    for (const record of await journal.read(0)) Reflect.set(record, "result", "changed after read");
    same(await journal.read(0), [recordOf(1, ["kept"])], "read(0)");
  },

  "falsy values survive": roundTrip(() => [0, false, "", null, [], {}]),
  "numbers survive": roundTrip(() => [0.1 + 0.2, -1e-320, 1e308, Number.MAX_SAFE_INTEGER, "007"]),
  "any text survives": roundTrip(() => [
    "nul \0",
    "lone surrogates \udc00 \ud800",
    "breaks \n \r\n \u2028 \u0085",
    "quotes ' \" \\ \\u0000 $1 %s",
    "\uFEFFe\u0301 é 承認 👩‍👩‍👧",
    { "\0\ud800": "in a key" },
  ]),
  "keys keep their order": roundTrip(() => [{ zebra: 1, b: { y: 1, x: 2 }, apple: 3 }]),
  "__proto__ and constructor are just names": roundTrip(() => [
    JSON.parse('{"__proto__":{"admin":true},"constructor":1,"hash":2,"toJSON":3}'),
  ]),
  "a record of 5 MB survives": roundTrip(() => ["é0123456789".repeat(420_000), "next"]),
};
