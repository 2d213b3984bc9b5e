import { expect, test } from "vitest";
import { KeyScope } from "./key-scope.ts";

test.each([
  ["conversation", "a/b", "a%2Fb/own", "a/b", "a/b"],
  ["mcpCall", "c#1", "own", "c#1/1", "c#1/2"],
  ["workflow", "session 1", "session 1/own", "session 1#1", "session 1#2"],
  ["graphTask", "t/node", "t/node own", "t/node", "t/node"],
])("a %s scope spells its keys as stored journals have them", (sort, name, ...keys) => {
  const scope = new KeyScope(sort, name);
  expect([scope.keyFor("own"), scope.keyFor(undefined, "x"), scope.keyFor(undefined, "x")]).toEqual(keys);
});
