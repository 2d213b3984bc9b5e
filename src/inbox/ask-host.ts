import { unlessAborted } from "../common/abort.ts";
import { type FinalReply, readReply, validated } from "../replies/reply.ts";
import type { Validator } from "../stops/questions/spec.ts";
import type { Host, Refusal } from "../stops/spec/prompt.ts";
import type { EndReport } from "./end-report.ts";
import { type Promptable, promptFor } from "./prompt.ts";
import { type Editing, readEdit, whyRefused } from "./refusals.ts";

/** A request that is ready for a host, with what checks its replies. */
export interface HostRequest extends Promptable {
  readonly validator?: Validator | undefined;
  /** Checks an edit. The answering side has no schema, and leaves that to the asking side. */
  readonly editing: Editing;
  /** Who is at the host, in place of whoever its replies name. */
  readonly by?: string | undefined;
  readonly groups?: readonly string[] | undefined;
}

/** A reply after which the host is not asked again: it settles the request, or goes back from a second menu. */
export type LastReply = FinalReply | { readonly is: "back" };

/** Prompts a host until a reply can settle the request. Gives undefined if none does, and rejects if the host does. */
export async function askHost(
  host: Host,
  asking: HostRequest,
  report: EndReport,
  signal: AbortSignal,
): Promise<LastReply | undefined> {
  const { actor, asked, locale } = asking;
  const { reason, part } = asking.request.record;
  // The reason for a retry is already part of its question.
  let refusal: Refusal | undefined = reason && part !== "retry" ? { message: reason } : undefined;
  while (!signal.aborted && !actor.context.stalled) {
    const prompt = promptFor(asking, refusal);
    const reply = await unlessAborted(Promise.resolve(host(prompt, { signal, ended: report.ended })), signal);
    if (signal.aborted) break;
    const meaning = readReply(reply, asked, locale, actor.context.typing);
    refusal = undefined;
    switch (meaning.is) {
      case "defer":
        if (prompt.back && Object(reply).back === true) return { is: "back" };
        report.leftOpen();
        return undefined;
      case "cancel":
      case "answer": {
        const given = { ...meaning, by: asking.by ?? meaning.by, groups: asking.groups };
        refusal = await refusalOf(asking, given);
        // Anyone may leave the prompt. If they may not answer it, that leaves the request open.
        if (!refusal || given.is === "cancel") return given;
        break;
      }
      case "refused":
        refusal = meaning.refusal;
        break;
      default:
        actor.send({ type: meaning.is });
    }
    if (refusal) actor.send({ type: "refuse" });
  }
  if (!signal.aborted) report.leftOpen(refusal);
  return undefined;
}

async function refusalOf(asking: HostRequest, reply: FinalReply): Promise<Refusal | undefined> {
  const { request, stop, asked, locale, validator, editing } = asking;
  const message = whyRefused(request, stop, reply, locale);
  if (message || reply.is === "cancel") return message ? { message } : undefined;
  const read =
    reply.input === undefined
      ? validated(reply.value, validator, asked, locale)
      : readEdit(reply.input, editing, locale);
  return (await read).refusal;
}
