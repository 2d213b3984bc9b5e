import { asRelay } from "../common/relay.ts";
import type { Journal } from "../journal/journal.ts";
import type { Host } from "../stops/spec/prompt.ts";

/** An inbox takes answers only from people who have signed in, so beside one a host only shows what asks nothing. */
export function hostFor(journal: Journal | undefined, host: Host): Host {
  if (!journal?.inbox) return host;
  return asRelay<Host>(async (prompt, options) =>
    prompt.expects === "none" ? host(prompt, options) : { defer: true },
  );
}
