import { expect, test } from "vitest";
import { retentionTable, useTable } from "./retention.ts";

const NO_SIGN = { ownReply: false, refusal: false, followed: false, wentOn: false };

test.each([
  [{}, []],
  [{ refusal: true }, []],
  [{ ownReply: true }, ["run", "key"]],
  [{ followed: true }, ["run", "key"]],
  [{ wentOn: true }, ["run"]],
  [{ wentOn: true, refusal: true }, ["run", "key"]],
])("an answer with %j counts as used only in the scopes %j", (signs, scopes) => {
  for (const scope of ["run", "key", "once"]) {
    expect(useTable.start({ ...NO_SIGN, ...signs, scope }), scope).toBe(scopes.includes(scope) ? "used" : "unused");
  }
});

test.each([
  [{}, "removable"],
  [{ old: false }, "recent"],
  [{ liveRunner: true }, "live-runner"],
  [{ openRequest: true }, "open-request"],
  [{ unfinishedStep: true }, "unfinished-step"],
  [{ unusedAnswer: true }, "unused-answer"],
])("an old run with %j is %s", (facts, retention) => {
  const finished = { old: true, liveRunner: false, openRequest: false, unusedAnswer: false, unfinishedStep: false };
  expect(retentionTable.start({ ...finished, ...facts })).toBe(retention);
});
