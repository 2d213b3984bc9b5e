// How the inbox's options turn notifications on.

import { LOCALES, type Locale } from "../../common/locale.ts";
import { invalid } from "../../common/messages.ts";
import type { Served } from "../http.ts";
import { startNotifying } from "./notifier.ts";
import { readTargets, type TargetOptions } from "./targets.ts";

export interface NotifyOptions extends TargetOptions {
  /** Adds the first line of the command or question, which may hold a secret, to each notification. */
  readonly notifyFirstLine?: boolean | undefined;
  readonly notifyLocale?: Locale | undefined;
}

/** A run that no token owns stands for its agent. The hook names one after the agent and the id of its session. */
const SESSION_ID = /-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Refuses wrong options before anything has been started. What it gives notifies until the inbox closes. */
export function notifications(options: NotifyOptions, publicUrl: URL | undefined): (served: Served) => void {
  const { notifyFirstLine, notifyLocale: locale = "en" } = options;
  const targets = readTargets(options);
  if (targets.length === 0) return () => {};
  if (!publicUrl) throw invalid(["url"], "is missing. A notification links to the inbox, so give its address.");
  if (!LOCALES.includes(locale)) throw invalid(["notifyLocale"], `must be ${LOCALES.join(" or ")}.`);

  return ({ runs, index, accounts, base, closing, report }) => {
    if (closing.aborted || !runs.notebook) return;
    const stop = startNotifying(targets, {
      index,
      report,
      locale,
      firstLine: notifyFirstLine === true,
      url: publicUrl.origin + base,
      notebook: runs.notebook.bind(runs),
      agentOf: (run) => accounts.refresh().then(() => accounts.ownerOf(run) ?? run.replace(SESSION_ID, "")),
    });
    closing.addEventListener("abort", stop);
  };
}
