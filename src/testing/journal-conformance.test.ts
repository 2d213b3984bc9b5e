import { describe, expect, onTestFinished, test, vi } from "vitest";
import { memoryJournal } from "../journal/stores/memory.ts";
import { journalConformance } from "./journal-conformance.ts";

describe("the memory journal", () => {
  const cases = journalConformance(() => {
    const journal = memoryJournal();
    return () => journal;
  });
  for (const { name, run } of cases) test(name, run);
});

const rewriting = (change) => (sound) => () => ({
  ...sound,
  append: (record) => sound.append(JSON.parse(JSON.stringify(record, (_, value) => change(value)))),
});
const isObject = (value) => value?.constructor === Object;
const shared = memoryJournal();

function listStore(append) {
  return (sound) => {
    const list = [];
    return () => ({ ...sound, read: async (after) => list.slice(after), append: (record) => append(list, record) });
  };
}

// Each takes a sound journal, and gives a function that opens a faulty handle on it.
const faults = [
  [
    "checks the seq and writes in two steps",
    listStore(async (list, record) => {
      if (record.seq !== list.length + 1) return false;
      await null;
      return list.push(record) > 0;
    }),
    /racing for one seq/,
  ],
  [
    "lets the last writer win",
    listStore(async (list, record) => Boolean(list.splice(record.seq - 1, 1, record))),
    /seq that is taken/,
  ],
  ["allows gaps", listStore(async (list, record) => record.seq > list.length && list.push(record) > 0), /gap/],
  [
    "hands out its own objects",
    listStore(async (list, record) => record.seq === list.length + 1 && list.push(record) > 0),
    /changing a record/,
  ],
  ["ignores `after`", (sound) => () => ({ ...sound, read: () => sound.read(0) }), /from any point/],
  [
    "sorts seq as text",
    (sound) => () => ({
      ...sound,
      read: async (after) => (await sound.read(after)).sort((a, b) => `${a.seq}`.localeCompare(`${b.seq}`)),
    }),
    /in order/,
  ],
  [
    "caches reads",
    (sound) => () => {
      const cache = [];
      return { ...sound, read: (after) => (cache[after] ??= sound.read(after)) };
    },
    /sees what another/,
  ],
  [
    "loses step results",
    rewriting((value) => (value?.type === "step-done" ? { ...value, result: undefined } : value)),
    /a run suspends/,
  ],
  ["loses who answered", rewriting((value) => (value?.by ? { ...value, by: "" } : value)), /answering at once/],
  ["grants every lease", (sound) => () => ({ ...sound, lease: () => memoryJournal().lease() }), /busy/],
  ["mixes runs", () => () => shared, /apart/],
  ["drops falsy values", rewriting((value) => value || undefined), /falsy/],
  ["drops NUL", rewriting((value) => value?.replaceAll?.("\0", "") ?? value), /any text/],
  ["repairs surrogates", rewriting((value) => value?.toWellFormed?.() ?? value), /any text/],
  ["cuts long text", rewriting((value) => (typeof value === "string" ? value.slice(0, 65_535) : value)), /5 MB/],
  ["rounds numbers", rewriting((value) => (typeof value === "number" ? Math.fround(value) : value)), /numbers/],
  [
    "sorts keys",
    rewriting((value) => (isObject(value) && !value.seq ? Object.fromEntries(Object.entries(value).sort()) : value)),
    /keys keep/,
  ],
  ["loses __proto__", rewriting((value) => (value?.hash ? Object.assign({}, value) : value)), /__proto__/],
  ["keeps a lease for each handle", (sound) => () => ({ ...sound, lease: memoryJournal().lease }), /one holder/],
  [
    "never frees a lease",
    (sound) => () => ({ ...sound, lease: async () => (await sound.lease()) && { release: async () => {} } }),
    /one holder/,
  ],
  [
    "lets an old holder free the lease",
    (sound) => {
      let current = null;
      const lease = async () => {
        const taken = await sound.lease();
        current = taken ?? current;
        return taken && { release: () => current.release() };
      };
      return () => ({ ...sound, lease });
    },
    /releasing twice/,
  ],
];

test.each(faults)("the suite fails a store that %s", async (_, breakStore, caseName) => {
  const found = journalConformance(() => breakStore(memoryJournal())).find(({ name }) => caseName.test(name));
  await expect(found.run()).rejects.toThrow(/: expected .*, got /);
});

function erasable(wrap = (read) => read) {
  const sound = memoryJournal();
  let store = memoryJournal();
  return {
    open: () => ({
      read: wrap((after) => store.read(after)),
      append: (record) => store.append(record),
      lease: sound.lease,
    }),
    erase() {
      store = memoryJournal();
    },
  };
}

describe("a store with only read, append and lease", () => {
  for (const { name, run } of journalConformance(erasable)) test(name, run);
});

test("the suite fails a store whose handles remember erased records", async () => {
  const remembering = (read) => {
    const known = [];
    return async (after) => {
      known.push(...(await read(known.length)));
      return known.slice(after);
    };
  };
  const found = journalConformance(() => erasable(remembering)).find(({ name }) =>
    /approval that was erased/.test(name),
  );
  await expect(found.run()).rejects.toThrow("the old handle passes it");
});

test("the suite fails a store whose watch is silent", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const journal = { ...memoryJournal(), watch: () => () => {} };
  const found = journalConformance(() => () => journal).find(({ name }) => /has watch/.test(name));
  await Promise.all([
    expect(found.run()).rejects.toThrow("the watcher was told of"),
    vi.advanceTimersByTimeAsync(30_000),
  ]);
});
