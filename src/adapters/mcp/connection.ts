import { HoldpointError } from "../../index.ts";
import type { FormRequest } from "./form.ts";

/** An `McpServer`, or the `Server` inside one, of either SDK. Neither is imported, so a user needs only their own. */
export type AnyServer = InnerServer | { readonly server: InnerServer };

interface InnerServer {
  getClientCapabilities(): unknown;
  getNegotiatedProtocolVersion?(): string | undefined;
  elicitInput(params: never, options: never): Promise<unknown>;
}

interface Sending {
  readonly signal: AbortSignal;
  readonly timeout: number;
}

/** The last argument of a tool's handler: `mcpReq` and `http` in the 2.x SDK, the rest in 1.x. */
interface Extra extends Request {
  readonly requestId?: string | number;
  readonly sessionId?: string;
  readonly authInfo?: { readonly token?: string };
  readonly http?: { readonly authInfo?: { readonly token?: string } };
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
  /** The access token, or else the session. */
  readonly caller: string | undefined;
  readonly session: string | undefined;
  /** `push`: we send a request and await it. `rounds`: we return the form, and the client calls again with the reply. */
  readonly asks: "push" | "rounds" | "never";
  readonly state: unknown;
  readonly responses: Readonly<Record<string, unknown>>;
  elicit(form: FormRequest, options: Sending): Promise<unknown>;
}

const FIRST_WITH_ROUNDS = "2026-07-28";
const CAPABILITIES = "io.modelcontextprotocol/clientCapabilities";

/** Well within the 60 s after which a client gives up on a silent call. */
const PROGRESS_MS = 15_000;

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

  let progress = 0;
  function keepAlive(): void {
    const params = { progressToken: _meta?.progressToken, progress: ++progress };
    if (params.progressToken === undefined) return;
    (mcpReq?.notify ?? extra.sendNotification)?.({ method: "notifications/progress", params }).catch(() => {});
  }

  return {
    signal,
    caller: (extra.http ?? extra).authInfo?.token ?? extra.sessionId,
    session: extra.sessionId,
    asks: forms ? (rounds ? "rounds" : "push") : "never",
    state: mcpReq?.requestState(),
    responses: mcpReq?.inputResponses ?? {},
    async elicit(params, options) {
      const timer = setInterval(keepAlive, PROGRESS_MS);
      try {
        if (mcpReq) return await mcpReq.send({ method: "elicitation/create", params }, options);
        return await server.elicitInput(params as never, { ...options, relatedRequestId: extra.requestId } as never);
      } finally {
        clearInterval(timer);
      }
    },
  };
}
