import { expect, test } from "vitest";
import { textOf } from "../../../tests/support/mcp-client.ts";
import { connect, PAIRS, said } from "../../../tests/support/mcp-server.ts";
import { connectionOf, innerServer } from "./connection.ts";

test.each(PAIRS)("a %s server does not take a live client of %s for dead while it waits", async (...pair) => {
  const { call } = await connect(pair, (server) => async (_input, extra) => {
    const connection = connectionOf(innerServer(server), extra);
    return said(await connection.keepingAlive(() => connection.hasLeftForm()));
  });
  expect(textOf(await call("deploy"))).toBe("false");
});
