import { run } from "../../dist/index.js";

/** Runs a workflow that asks for this many approvals, and throws unless it gets them all. */
export async function approveRefunds(count, options) {
  const result = await run(async (ctx) => {
    let approved = 0;
    for (let order = 0; order < count; order++) {
      const spec = { kind: "confirm", id: "refund-approve", key: `${order}`, question: `Refund order ${order}?` };
      if (await ctx.ask(spec)) approved++;
    }
    return approved;
  }, options);
  if (result.value !== count) throw new Error(`Expected ${count} approvals, got ${JSON.stringify(result)}`);
}
