// Raising, reading and answering one request.
import { namesPeople, whyIneligible, whyUncounted } from "../../machines/people.ts";
import { unlessAborted } from "../common/abort.ts";
import { didYouMean } from "../common/checked.ts";
import { HoldpointError } from "../common/error.ts";
import type { Json } from "../common/json.ts";
import { invalid, quote } from "../common/messages.ts";
import { nearest } from "../common/nearest.ts";
import type { Person } from "../common/person.ts";
import { Queue } from "../common/queue.ts";
import { answerAs } from "../inbox/answer.ts";
import { assertOpen } from "../inbox/find.ts";
import { stopOf } from "../inbox/pending.ts";
import { promptFor } from "../inbox/prompt.ts";
import { expireIfDue, type InLedger } from "../inbox/settle.ts";
import { awaitingActor } from "../inbox/stop-actor.ts";
import { whileOpen } from "../inbox/watch.ts";
import { withdraw } from "../inbox/withdraw.ts";
import { factsOf, isOverdue, type Request } from "../journal/history.ts";
import { timeOf } from "../journal/ledger.ts";
import { settlingWording } from "../locales/settling.ts";
import { isSecret } from "../replies/reply.ts";
import { localeOf } from "../stops/parse.ts";
import type { Reply } from "../stops/spec/prompt.ts";
import { assertRoom, only, requestOf, runOf } from "./access.ts";
import { followingOf, raiseSpec, resumeStop, useOnce } from "./api-stops.ts";
import { type App, addressOf, bodyOf, type Exchange, forbidden, numberIn, type Served, waitUpTo } from "./http.ts";
import { BODY_BYTES, bodyUpTo } from "./protect.ts";
import { MAX_WAIT_SECONDS } from "./record-routes.ts";

interface Standing extends Person {
  readonly state: string;
  readonly value?: Json | undefined;
}

/** `by` is taken and ignored, since the sign-in says who answers. */
const REPLY_FIELDS = ["value", "text", "default", "cancel", "input", "grant", "note", "via", "by"];

export function pagePath(run: string, ref: string): string {
  return `/r/${encodeURIComponent(run)}/${ref}`;
}

export function requestRoutes(app: App, served: Served): void {
  const { index, accounts } = served;
  /** One at a time for each agent, so that a burst cannot pass its limit. */
  const raising = new Queue<string>();

  app.post("/api/runs/:run/requests", bodyUpTo(BODY_BYTES.spec), async (c) => {
    const agent = only(c, "agent");
    const spec = await bodyOf(c);
    const { run, journal } = await runOf(c, served, true);
    const { request, warnings } = await raising.run(async () => {
      const raised = await raiseSpec(journal, spec, localeOf(c.req.query("locale")), () => assertRoom(served, agent));
      await index.refresh(run);
      return raised;
    }, agent.name);
    const { ref } = request.record;
    return c.json(
      { ref, url: addressOf(c, served, pagePath(run, ref)), ...(warnings.length > 0 && { warnings }) },
      201,
    );
  });

  app.get("/api/runs/:run/requests/:ref", async (c) => {
    const found = await requestOf(c, served);
    const wait = numberIn(c, "wait", MAX_WAIT_SECONDS);
    return c.json(await waitUpTo(c, served, wait, (signal) => standingOfStop(found, wait > 0 ? signal : undefined)));
  });

  app.get("/api/runs/:run/requests/:ref/prompt", async (c) => {
    const { name, groups } = only(c, "person");
    const found = await requestOf(c, served);
    const { ledger, request, run } = found;
    const { seq, ref, hold, at: since, reason, part } = request.record;
    const locale = localeOf(c.req.query("locale") ?? request.record.locale);
    const record = request.state === "open" ? request.record : await ledger.reread(seq, { type: "request", ref });
    const { stop, asked } = stopOf({ ...record, locale });
    const refusal = reason && part !== "retry" ? { message: reason } : undefined;
    const prompt = promptFor(
      { ledger, request, stop, asked, spec: record.spec, locale, actor: awaitingActor(stop) },
      refusal,
    );
    const fault =
      whyIneligible({ by: name, groups }, hold) ??
      (namesPeople(hold) ? whyUncounted({ by: name }, factsOf(request)) : undefined);
    const words = settlingWording[locale];
    const whyNot = isSecret(asked) ? words.secret : fault && words[fault](quote(name));
    const following = followingOf(found)?.record.ref;
    const { input } = await ledger.answerTo(request);
    const agent = accounts.ownerOf(run);
    return c.json({ ...(await standingOf(found)), input, agent, since, prompt, whyNot, following });
  });

  app.post("/api/runs/:run/requests/:ref/answer", bodyUpTo(BODY_BYTES.spec), async (c) => {
    const { name: by, groups } = only(c, "person");
    const found = await requestOf(c, served);
    const { run, journal, ledger, request } = found;
    const reply = await replyIn(c);
    try {
      await expireIfDue(found, Date.now);
      assertOpen(request);
      const fault = whyIneligible({ by, groups, via: reply.via }, request.record.hold);
      if (fault) throw forbidden(settlingWording.en[fault](quote(by)));
      const spoken = c.req.query("locale");
      await answerAs(journal, request.record.ref, reply, {
        by,
        groups,
        locale: spoken === undefined ? undefined : localeOf(spoken),
      });
      await ledger.refresh();
      if (request.record.api && request.state === "answered") await resumeStop(ledger, request).catch(served.report);
    } finally {
      await index.refresh(run);
    }
    return c.json({ state: stateOf(request), following: followingOf(found)?.record.ref });
  });

  app.post("/api/runs/:run/requests/:ref/use", async (c) => {
    only(c, "agent");
    const found = await requestOf(c, served);
    if (!found.request.record.api)
      throw new HoldpointError("invalid", "This request was not posted as a spec. Its asker records its own steps.");
    const { state, value } = await standingOfStop(found, undefined);
    if (state !== "answered" || value !== true)
      throw new HoldpointError("closed", "This request has no yes to use. Do not go ahead.");
    if (!(await useOnce(found)))
      throw new HoldpointError("closed", "This yes was used before, so the action may have run already.");
    await index.refresh(found.run);
    return c.json({});
  });

  app.post("/api/runs/:run/requests/:ref/withdraw", bodyUpTo(BODY_BYTES.small), async (c) => {
    const found = await requestOf(c, served);
    const { note } = await bodyOf(c);
    if (note != null && typeof note !== "string") throw invalid(["note"], "must be text.");
    const { ref } = ((found.request.record.api && followingOf(found)) || found.request).record;
    await withdraw(found.journal, ref, { by: c.get("caller").name, note: note ?? undefined });
    await index.refresh(found.run);
    return c.json({ state: "withdrawn" });
  });
}

/** An unknown field is refused, since a misspelt `input` would approve the call as it stood. */
async function replyIn(c: Exchange): Promise<Reply> {
  const body = await bodyOf(c);
  const stray = Object.keys(body).find((key) => !REPLY_FIELDS.includes(key));
  if (stray !== undefined) {
    const message = `${quote(stray)} is not a field of a reply.${didYouMean(nearest(stray, REPLY_FIELDS, 2))} Nothing was recorded.`;
    throw new HoldpointError("refused", message, { path: [stray] });
  }
  // The command may say that it read a terminal or a pipe. No caller can claim any other way in.
  const claimed = body.via === "terminal" || body.via === "pipe" ? body.via : "api";
  return { ...body, via: c.get("bearer") ? claimed : "web" } as Reply;
}

function stateOf({ state, reply }: Request): string {
  return state !== "used" ? state : reply?.type === "expired" ? "expired" : "answered";
}

/** A request past its deadline is given as expired, whether or not that has been recorded yet. */
async function standingOf({ ledger, request }: InLedger): Promise<Standing> {
  const timed = request.state === "open" && request.record.hold?.expires;
  if (timed && isOverdue(request, await timeOf(ledger.journal, Date.now))) return { state: "expired" };
  const { value } = await ledger.answerTo(request);
  return { state: stateOf(request), value, by: request.reply?.by, note: request.reply?.note };
}

/** For a stop that the API raised, this is the whole stop: it is open until its last question is answered. */
async function standingOfStop(
  { ledger, request: first }: InLedger,
  waiting: AbortSignal | undefined,
): Promise<Standing> {
  for (let request = first; ; ) {
    const current = { ledger, request };
    if (waiting && request.state === "open") {
      // The index records an expiry, with one timer for all requests. So a wait needs none of its own.
      await whileOpen(current, [waiting], (signal) => unlessAborted(new Promise(() => {}), signal));
    }
    const standing = await standingOf(current);
    if (!first.record.api || standing.state !== "answered") return standing;
    const ended = await resumeStop(ledger, request);
    await ledger.refresh();
    const following = followingOf(current);
    if (!following) return ended ? { ...standing, ...ended } : { state: "open" };
    request = following;
  }
}
