import { createHoldpoint } from "../../src/index.ts";
import { scriptedHost } from "../../src/testing/index.ts";

/** A ctx on a scripted host, with all that it was asked and all that it reported. */
export function scripted(replies = [], options = {}) {
  const host = scriptedHost(replies);
  const events = [];
  const ctx = createHoldpoint({ host, onEvent: (event) => events.push(event), ...options });
  return {
    ctx,
    host,
    events: (type) => events.filter((event) => event.type === type),
    refusals: () => host.prompts.flatMap(({ refusal }) => refusal?.message ?? []),
  };
}

/** What one reply comes to: the stop's value, or `{ refused }` with the reason. */
export async function replyTo(spec, reply, options = {}) {
  const { ctx, refusals } = scripted([reply], options);
  try {
    return (await ctx.stop(spec)).value;
  } catch (error) {
    if (error.code !== "suspended") throw error;
    return { refused: refusals()[0] };
  }
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
