import { HoldpointError } from "../../index.ts";
import type { FormRequest } from "./form.ts";
import type { LinkRequest } from "./link.ts";

/** An `McpServer`, or the `Server` inside one, of either SDK. Neither is imported, so a user needs only their own. */
export type AnyServer = InnerServer | { readonly server: InnerServer };

interface InnerServer {
  getClientCapabilities(): unknown;
  getNegotiatedProtocolVersion?(): string | undefined;
  elicitInput(params: never, options: never): Promise<unknown>;
}

interface Sending {
  readonly signal?: AbortSignal;
  readonly timeout: number;
}

/** What the server's verifier made of the access token. */
interface Auth {
  readonly token?: string;
  readonly clientId?: string;
  readonly extra?: { readonly sub?: unknown; readonly iss?: unknown };
}

/** The last argument of a tool's handler: `mcpReq` and `http` in the 2.x SDK, the rest in 1.x. */
interface Extra extends Request {
  readonly requestId?: string | number;
  readonly sessionId?: string;
  readonly authInfo?: Auth;
  readonly requestInfo?: object;
  readonly http?: { readonly authInfo?: Auth };
  readonly sendRequest?: (request: object, schema: object, options: Sending) => Promise<unknown>;
  readonly sendNotification?: (notification: object) => Promise<void>;
  readonly mcpReq?: Request & {
    readonly envelope?: Readonly<Record<string, unknown>>;
    readonly inputResponses?: Readonly<Record<string, unknown>>;
    requestState(): unknown;
    send(request: object, options: Sending): Promise<unknown>;
    notify(notification: object): Promise<void>;
  };
}

interface Request {
  readonly signal: AbortSignal;
  readonly _meta?: { readonly progressToken?: string | number };
}

/** One request from a client, whichever SDK and revision it came by. */
export interface Connection {
  readonly signal: AbortSignal;
  readonly isHttp: boolean;
  readonly auth: Auth | undefined;
  readonly session: string | undefined;
  /** `push`: we send a request and await it. `rounds`: we return the form, and the client calls again with the reply. */
  readonly asks: "push" | "rounds" | "never";
  /** The same, for a link to a page. */
  readonly links: Connection["asks"];
  readonly state: unknown;
  readonly responses: Readonly<Record<string, unknown>>;
  elicit(params: FormRequest | LinkRequest, options: Sending): Promise<unknown>;
  notify(method: string, params: object): void;
  /** Runs a task that waits for a person, with progress if the client asked for it. That counts as an open form. */
  keepingAlive<Result>(task: () => Promise<Result>): Promise<Result>;
  /** Whether the client has a form open, and does not answer a ping. */
  hasLeftForm(): Promise<boolean>;
}

const FIRST_WITH_ROUNDS = "2026-07-28";
const CAPABILITIES = "io.modelcontextprotocol/clientCapabilities";

/** Well within the 60 s after which a client gives up on a silent call. */
const PROGRESS_MS = 15_000;

const PING_MS = 5000;
const METHOD_NOT_FOUND = -32601;

/** The 1.x SDK wants a schema for each result, and any result of a ping will do. */
const ANY_RESULT = { safeParse: (data: unknown) => ({ success: true, data }) };

export function innerServer(server: AnyServer): InnerServer {
  const inner: InnerServer = Object(server).server ?? server;
  if (typeof inner?.getClientCapabilities === "function") return inner;
  throw new HoldpointError("invalid", "The first argument must be the McpServer on which the tool is registered.");
}

export function connectionOf(server: InnerServer, given: unknown): Connection {
  const extra = given as Extra;
  const { mcpReq } = extra;
  const { signal, _meta } = mcpReq ?? extra;
  const rounds = (server.getNegotiatedProtocolVersion?.() ?? "") >= FIRST_WITH_ROUNDS;
  const { elicitation } = Object(rounds ? mcpReq?.envelope?.[CAPABILITIES] : server.getClientCapabilities());
  // A bare `elicitation: {}` dates from before there were modes, and means forms.
  const forms = elicitation && (elicitation.form || !elicitation.url);

  function notify(method: string, params: object): void {
    (mcpReq?.notify ?? extra.sendNotification)?.({ method, params }).catch(() => {});
  }

  let progress = 0;
  function keepAlive(): void {
    const params = { progressToken: _meta?.progressToken, progress: ++progress };
    if (params.progressToken !== undefined) notify("notifications/progress", params);
  }

  let openForm: object | undefined;
  function keepingAlive<Result>(task: () => Promise<Result>): Promise<Result> {
    const timer = setInterval(keepAlive, PROGRESS_MS);
    openForm = task;
    return task().finally(() => {
      clearInterval(timer);
      openForm = undefined;
    });
  }

  /** The ping goes down this call's own stream, as the form did. A client that refuses it is still there. */
  async function answersPing(): Promise<boolean> {
    const ping = { method: "ping" };
    const options = { timeout: PING_MS };
    try {
      await (mcpReq ? mcpReq.send(ping, options) : extra.sendRequest?.(ping, ANY_RESULT, options));
      return true;
    } catch (error) {
      return Object(error).code === METHOD_NOT_FOUND;
    }
  }

  return {
    signal,
    isHttp: (extra.http ?? extra.requestInfo) !== undefined,
    auth: (extra.http ?? extra).authInfo,
    session: extra.sessionId,
    asks: forms ? (rounds ? "rounds" : "push") : "never",
    links: elicitation?.url ? (rounds ? "rounds" : "push") : "never",
    state: mcpReq?.requestState(),
    responses: mcpReq?.inputResponses ?? {},
    notify,
    keepingAlive,
    elicit: (params, options) =>
      keepingAlive(async () => {
        if (mcpReq) return await mcpReq.send({ method: "elicitation/create", params }, options);
        return await server.elicitInput(params as never, { ...options, relatedRequestId: extra.requestId } as never);
      }),
    async hasLeftForm() {
      // The 2026 revision has no ping, and there a broken stream aborts the call.
      if (rounds) return false;
      const form = openForm;
      return form !== undefined && !(await answersPing()) && form === openForm;
    },
  };
}
