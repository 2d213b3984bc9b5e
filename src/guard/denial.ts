import { makeStale } from "../inbox/settle.ts";
import { digestOf } from "../journal/digest.ts";
import { identify } from "../journal/history.ts";
import type { ToolCall } from "./call.ts";
import { callData } from "./checkpoint.ts";
import type { Denied } from "./policy.ts";
import type { CallContext } from "./version.ts";

/** Records that the policy denied a call, once however often a framework submits it. Gives the reason. */
export async function recordDenial(
  { session, ledger, key }: CallContext,
  call: ToolCall,
  { id, reason, why }: Denied,
): Promise<string> {
  const data = callData(call);
  const told = why?.(session.locale) ?? reason ?? "";
  const entry = { type: "denied", id, key, digest: digestOf(data), call: data, reason: told } as const;
  // It may have been held under an earlier policy, and nobody should be asked about it now.
  await makeStale(ledger, session.now, (history) => history.openWith(id, key));
  await ledger.write(session.now, ({ denials }) => (denials.has(identify(entry)) ? undefined : entry));
  return told;
}
