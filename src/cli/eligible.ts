import { whyIneligible, whyUncounted } from "../../machines/people.ts";
import { quote } from "../common/messages.ts";
import { settlingWording } from "../locales/settling.ts";
import type { Hold, HoldProgress } from "../stops/spec/hold.ts";
import type { Host } from "../stops/spec/prompt.ts";
import { tell } from "./output.ts";

/** Why this person's yes could not count for a request, if it could not. */
export function whyNotTheirs(
  hold: (Hold & HoldProgress) | undefined,
  by: string | undefined,
  groups?: readonly string[],
): string | undefined {
  const fault = whyIneligible({ by, groups }, hold) ?? whyUncounted({ by }, { approvals: hold?.approvals });
  return fault && settlingWording.en[fault](quote(by));
}

/** A terminal has one person at it, so there is no use in asking them what only others can answer. */
export function onlyTheirs(host: Host, by: string | undefined): Host {
  return async (prompt, options) => {
    const why = whyNotTheirs(prompt.hold, by);
    if (!why) return host(prompt, options);
    tell(`${why} Request ${prompt.ref} waits for: holdpoint answer`);
    return { defer: true };
  };
}
