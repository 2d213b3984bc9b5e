import { subjectOf } from "../../guard/repeats.ts";
import { HoldpointError } from "../../index.ts";
import type { Connection } from "./connection.ts";

/** Who makes a call. Calls share answers only if their callers have the same `id`. */
export interface Caller {
  /** A digest, since a token or a session's id lets its holder in. Empty where the server has only one client. */
  readonly id: string;
  /** What stays the same through a call's rounds, even if `id` does not. A `requestState` is good for no other. */
  readonly lasting: string;
  /** Nothing tells this client from any other, so its `id` is made up, and no later call will have it. */
  readonly isAnonymous: boolean;
}

/** `named` is what the `caller` option gave. */
export function callerOf({ auth, session, isHttp }: Connection, named: unknown): Caller {
  if (named != null && typeof named !== "string") {
    const message = "caller: must return a string, such as a user's id, or undefined. It cannot be async.";
    throw new HoldpointError("invalid", message, { path: ["caller"] });
  }
  if (named) return known("named", named);
  if (auth?.extra?.sub) return known("user", auth.extra.iss, auth.clientId, auth.extra.sub);
  // A token may be refreshed between two rounds, and then only its OAuth client is the same.
  if (auth?.token) return { ...known("token", auth.token), lasting: subjectOf("client", auth.clientId) };
  if (session) return known("session", session);
  if (isHttp) return { id: subjectOf(crypto.randomUUID()), lasting: "anonymous", isAnonymous: true };
  return { id: "", lasting: "", isAnonymous: false };
}

function known(...facts: unknown[]): Caller {
  const id = subjectOf(...facts);
  return { id, lasting: id, isAnonymous: false };
}

/** What a grant is given for, or "" for none. Callers never share a conversation. */
export function conversationOf(named: string | undefined, session: string | undefined, caller: Caller): string {
  if (caller.isAnonymous || (!named && !session)) return "";
  return [named, session ? subjectOf(session, caller.id) : caller.id].filter(Boolean).join("/");
}
