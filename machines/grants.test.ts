import { expect, test } from "vitest";
import { covers, grantsFor, isLive } from "./grants.ts";

const scope = { tool: "Bash", conversation: "one", folder: "/app", command: "git commit" };
const expires = new Date(1000).toISOString();

test("a grant lasts until the moment that it expires, or until it is revoked", () => {
  expect([999, 1000, 1001].map((time) => isLive({ scope, expires }, time))).toEqual([true, false, false]);
  expect(isLive({ scope }, 1e12)).toBe(true);
  expect(isLive({ scope, revoked: {} }, 0)).toBe(false);
  expect(isLive({ scope, expires, revoked: {} }, 0)).toBe(false);
});

test.each(Object.keys(scope))("a grant covers no call with another %s, or with none", (part) => {
  expect(covers({ scope }, { ...scope })).toBe(true);
  expect(covers({ scope }, { ...scope, [part]: "other" })).toBe(false);
  expect(covers({ scope }, { ...scope, [part]: undefined })).toBe(false);
  expect(covers({ scope: { ...scope, [part]: undefined } }, scope)).toBe(false);
});

test("a call takes the latest live grant for each thing that it needs, and none if one is lacking", () => {
  const make = { ...scope, command: "make" };
  const given = [
    { id: "earlier", scope },
    { id: "latest", scope },
    { id: "revoked", scope, revoked: {} },
    { id: "make", scope: make, expires },
  ];
  const idsAt = (time) => grantsFor([scope, make], () => given, time).map(({ id }) => id);
  expect(idsAt(0)).toEqual(["latest", "make"]);
  expect(idsAt(1000)).toEqual([]);
});
