import { type ErrorCode, HoldpointError, messageOf } from "../../../common/error.ts";
import { invalid, printable } from "../../../common/messages.ts";

/** What an inbox server says when it refuses. */
interface Failure {
  readonly code?: string;
  readonly message?: string;
  readonly by?: string;
}

const OWN_CODES: readonly unknown[] = ["closed", "expired", "refused", "limit", "invalid", "damaged"];
const WRONG_PATH = "no inbox is at this path. Give the address of its first page, with nothing after it.";
/** How long a server may take, beyond any time that it was asked to wait. */
const TIMEOUT_MS = 60_000;

/** Calls an inbox server's JSON API with one token. */
export class InboxClient {
  /** Its address, with no slash at the end. */
  readonly url: string;
  readonly #token: string;

  constructor(url: string | URL, token: string | undefined) {
    const { protocol, origin, pathname, username } = URL.canParse(url) ? new URL(url) : ({} as Partial<URL>);
    if ((protocol !== "http:" && protocol !== "https:") || username) {
      throw invalid(["url"], "must be the inbox's address with no password in it, such as https://inbox.example.com.");
    }
    if (typeof token !== "string" || !token.trim()) {
      throw invalid(
        ["token"],
        "is missing. Make one with `holdpoint token add`, and pass it, or set HOLDPOINT_TOKEN for the command.",
      );
    }
    if (!/^[!-~]+$/.test(token.trim()))
      throw invalid(
        ["token"],
        "has a space or an odd character. Give only the line that `holdpoint token add` printed.",
      );
    this.url = `${origin}${pathname?.replace(/\/$/, "")}`;
    this.#token = token.trim();
  }

  async call<Result>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Result> {
    let response: Response;
    let json: { error?: Failure } | undefined;
    try {
      response = await fetch(this.url + path, {
        method,
        headers: { authorization: `Bearer ${this.#token}`, ...(body && { "content-type": "application/json" }) },
        body: body ? JSON.stringify(body) : null,
        // A redirect would turn a write into a read, or take the token elsewhere.
        redirect: "manual",
        signal: signal ?? AbortSignal.timeout(TIMEOUT_MS),
      });
      const text = await response.text();
      if (response.headers.get("content-type")?.includes("json")) json = JSON.parse(text);
    } catch (cause) {
      const reason = (cause as Error).cause ?? cause;
      const isPlain = Object(reason).code === "ERR_SSL_WRONG_VERSION_NUMBER";
      const why = isPlain
        ? "it does not speak HTTPS. Use the address that `holdpoint serve` prints"
        : `${messageOf(reason)}. Check that it is running`;
      const message = `Cannot reach the inbox at ${this.url}: ${why}.`;
      throw new HoldpointError("storage", message, { cause, transient: !isPlain });
    }
    if (response.ok && json) return json as Result;
    const {
      code,
      by,
      message = `it answered ${response.status}, and not as an inbox does. Check the address.`,
    }: Failure = json?.error?.code === "not-found" ? { message: WRONG_PATH } : (json?.error ?? {});
    const told = `${this.url}: ${printable(String(message))}`;
    if (OWN_CODES.includes(code)) throw new HoldpointError(code as ErrorCode, told, { by });
    // As in any other journal, a reply from someone who may not answer is refused, and is no fault of the store.
    if (code === "forbidden" && path.endsWith("/answer")) throw new HoldpointError("refused", told);
    throw new HoldpointError("storage", told, { transient: response.status >= 500 });
  }
}
