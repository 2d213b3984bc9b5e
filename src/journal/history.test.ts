import { expect, test } from "vitest";
import { History, identify } from "./history.ts";

test("different identities never share a name, however their texts run together", () => {
  const texts = [undefined, "", "1", "1 1", "a", "aa", "undefined"];
  const all = texts
    .slice(1)
    .flatMap((id) => texts.flatMap((key) => texts.map((digest) => ({ id, key, digest }))))
    .flatMap((identity) => [undefined, 1, 11].map((occurrence) => ({ ...identity, occurrence })));
  expect(new Set(all.map(identify)).size).toBe(all.length);
});

test("open requests are found by id and key, whether they came before the first look-up or after it", () => {
  const history = new History();
  const raise = (ref, key) => history.add({ type: "request", ref, id: "ship", key, part: "answer", spec: {} });
  const found = (key) => history.openWith("ship", key).map(({ record }) => record.ref);
  raise("r1", "staging");
  raise("r2");
  raise("r3", "staging");
  history.add({ type: "cancel", ref: "r3" });
  expect([found(), found("staging")]).toEqual([["r1", "r2"], ["r1"]]);
  raise("r4", "staging");
  history.add({ type: "stale", refs: ["r1", "r2"] });
  expect([found(), found("staging"), found("production")]).toEqual([["r4"], ["r4"], []]);
});
