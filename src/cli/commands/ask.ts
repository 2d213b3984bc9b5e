import { quote } from "../../common/messages.ts";
import type { Person } from "../../common/person.ts";
import type { HoldpointEvent } from "../../engine/events.ts";
import { createHoldpoint } from "../../engine/holdpoint.ts";
import type { Outcome } from "../../engine/raised-stop.ts";
import { type Document, readDocument, within } from "../../node/document/document.ts";
import { newMatcher } from "../../replies/pattern/matcher.ts";
import { enforce, type Registry } from "../../stops/checkpoints/registry.ts";
import { parseSpec, specJson } from "../../stops/parse.ts";
import { amended } from "../ask/amend.ts";
import { expectationOf } from "../ask/expectation.ts";
import { firstSelection } from "../ask/first-menu.ts";
import { askAndWait } from "../ask/wait.ts";
import { defineCommand, type Values } from "../command.ts";
import { DRAWING_FLAGS, type Drawing, drawingOf } from "../drawing.ts";
import { EXIT, usage } from "../exit.ts";
import { hostFor } from "../host-for.ts";
import { JOURNAL_FLAGS } from "../journal-flags.ts";
import { tell } from "../output.ts";
import { type CommandResult, conclude, haltResult } from "../result.ts";
import { openTerminal, TTY_FLAG, USER } from "../terminal.ts";

const FLAGS = {
  expect: { value: "A,B", help: "Exit 0 only for these answers: keys, labels, yes or no." },
  check: { value: "CMD", help: "For a MUST: a shell command that has to exit 0." },
  defaults: { help: "Take a default without asking. A MUST has none." },
  ...TTY_FLAG,
  ...JOURNAL_FLAGS,
  key: { value: "TEXT", help: "What it is about. An answer stands for its key." },
  details: { value: "TEXT", help: "Text to show, such as a list of commits. Needs no escaping." },
  wait: { help: "Wait until it is answered, here or from elsewhere." },
  deadline: { value: "WHEN", help: "Let it expire after a span such as 10m, or at an ISO time." },
  // Not called --except, which is one slip from --expect and would then let any answer through.
  "not-by": { value: "NAME", many: true, help: "Someone who may not answer, such as the author." },
  registry: { value: "FILE", help: "Refuse a checkpoint that is not registered at its tier." },
  ...DRAWING_FLAGS,
} as const;

/** What only a flag needs is loaded only for that flag. */
const load = {
  check: () => import("../ask/check.ts"),
  registry: () => import("../../node/registry/read.ts"),
  where: () => import("../where.ts"),
};

const NO_KEY =
  "warning: this request is pending with no key, so the next run of the same spec takes its answer, whatever that run " +
  "is for. Say what it is about with --key, as in --key staging.";

const NO_JOURNAL = "warning: this request was not kept, so nobody else can answer it. Keep it with --journal WHERE.";

export const command = defineCommand({
  operands: "SPEC",
  about: `Draws a spec (JSON or YAML, from a file or -) and asks on stderr, then prints
the outcome as one line of JSON on stdout. Piped stdin is read as typed lines.
With --tty, or when the spec came on stdin, replies come from the terminal.

A checkpoint or a confirm exits 0 only for a yes, so this is safe:
  holdpoint ask gate.yaml --check "npm test" && deploy
A breakpoint exits 0 for any answer, even Cancel, so it needs --expect:
  holdpoint ask plan.yaml --expect A && deploy

Exits 1 for a no or an expiry, 3 if nobody answered, and 130 if cancelled.`,
  flags: FLAGS,
  async run([path], flags) {
    const drawing = drawingOf(flags);
    const registry = flags.registry ? await (await load.registry()).readRegistry(flags.registry) : undefined;
    const document = await readDocument(path);
    return conclude(() => ask(path, document, flags, drawing, registry));
  },
});

async function ask(
  path: string,
  document: Document,
  flags: Values<typeof FLAGS>,
  drawing: Drawing,
  registry?: Registry,
): Promise<CommandResult> {
  const { locale = "en", strict } = drawing;
  if (flags.wait && !flags.journal) throw usage("--wait needs --journal, which is where an answer would arrive.");
  const spec = amended(document.value, flags);
  const {
    id,
    key,
    stop,
    spec: parsed,
  } = await within(document, () =>
    parseSpec(specJson(spec), { locale, strict, newMatcher, register: registry && enforce(registry) }),
  );
  if (flags.check && stop.name !== "MUST")
    throw usage(`--check is only for a MUST, and this is ${stop.name}. Leave it out.`);
  const isExpected = expectationOf(stop, flags.expect, locale);

  const { host, onEvent: report, interrupted } = openTerminal(drawing, flags.tty, [path, flags.registry], USER ?? "");
  let soFar: object | undefined;
  let wasAsked = false;
  const onEvent = (event: HoldpointEvent): void => {
    wasAsked ||= event.type === "waiting";
    soFar ??= firstSelection(stop, event);
    if (flags.wait && event.type === "waiting") {
      tell(`Waiting for an answer to ${event.ref}${event.expires ? `, until ${event.expires}` : ""}.`);
      if (journal?.inbox) tell(`Answer it at ${journal.inbox.pageOf(event.ref)}`);
    }
    report(event);
  };
  const journal = (flags.journal ?? flags.run) ? (await (await load.where()).openRun(flags))?.journal : undefined;
  if (journal?.inbox && flags.defaults)
    throw usage("--defaults cannot answer for an inbox, where only people do. Leave it out, and add --wait.");
  const options = {
    host: hostFor(journal, host),
    onEvent,
    journal,
    registry,
    locale,
    strict,
    defaults: flags.defaults,
  };
  const check = flags.check ? (await load.check()).commandCheck(flags.check, interrupted) : undefined;
  const isBreakpoint = parsed.type != null;
  const asking = (): Promise<Outcome> =>
    flags.wait && journal
      ? askAndWait(spec, { ...options, journal }, { check })
      : createHoldpoint(options).stop(spec, { check });
  // Otherwise a gate that is run again with yesterday's key passes without a word.
  const tellIfReplayed = ({ by }: Person): void => {
    if (wasAsked || key === undefined || by === undefined || by === "default") return;
    tell(`Not asked: ${quote(by)} has already answered for the key ${quote(key)}. To ask anew, give another --key.`);
  };
  return within(document, asking).then(
    (answered) => {
      tellIfReplayed(answered);
      return {
        outcome: isBreakpoint ? answered.value : { id, key, ...answered },
        exit: isExpected(answered.value) ? EXIT.yes : EXIT.no,
      };
    },
    (error) => {
      if (error?.code === "blocked") tellIfReplayed(error);
      if (error?.code !== "suspended") return haltResult(error);
      if (journal && !flags.wait && error.ref && key === undefined) tell(NO_KEY);
      if (!journal && (stop.hold?.approvers ?? stop.hold?.except ?? stop.hold?.quorum)) tell(NO_JOURNAL);
      return haltResult(error, soFar);
    },
  );
}
