import { messageOf } from "../../../common/error.ts";

/**
 * Connection failures, a lack of resources, shutdowns and timeouts, lost races, a lock that was not had in time, a
 * standby during a failover, and the same from the network.
 */
const OUTAGE_CODE =
  /^(08...|53...|57...|40...|55P03|25006|ECONN.*|ETIMEDOUT|EPIPE|E(HOST|NET)UNREACH|EAI_AGAIN|ENOTFOUND|ENOENT)$/;
/** `pg` gives its own errors no code. */
const OUTAGE_MESSAGE = /connection terminated|connection error|timeout/i;

export function codeOf(thrown: unknown): unknown {
  return (thrown as { code?: unknown } | undefined)?.code;
}

export function isOutage(thrown: unknown): boolean {
  const code = codeOf(thrown);
  return code === undefined ? OUTAGE_MESSAGE.test(messageOf(thrown)) : OUTAGE_CODE.test(String(code));
}

export function isTimeout(thrown: unknown): boolean {
  return messageOf(thrown) === "Query read timeout";
}

/** The program has closed its pool, client or PGlite, so nothing will work again. */
export function isClosed(thrown: unknown): boolean {
  return /after calling end|is not queryable|PGlite is clos/.test(messageOf(thrown));
}
