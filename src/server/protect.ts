// Keeps other web sites out: by framing, by a forged request, or by pointing a name of theirs at this machine.
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { MAX_BYTES } from "../common/limits.ts";
import { type Env, forbidden, HttpError, type Served } from "./http.ts";

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; " +
    "manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  "x-frame-options": "DENY",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
};

/** Nobody else can own these: `localhost`, and an address that is written as numbers. */
const OWN_HOST = /^(localhost|[\d.]+|\[[\da-f:.]+\])$/;

/** `anyHost` is for an application that mounts the inbox and has not said where it is. It checks the host itself. */
export function protect({ publicUrl }: Served, anyHost: boolean): MiddlewareHandler<Env> {
  return async (c, next) => {
    const { host, hostname } = new URL(c.req.url);
    const origin = c.req.header("origin");
    const site = c.req.header("sec-fetch-site");
    if (!anyHost && c.req.path !== "/health" && hostname !== publicUrl?.hostname && !OWN_HOST.test(hostname)) {
      throw forbidden(
        "This inbox is not served under that host name. Start it with --url, and have any proxy pass the Host header on.",
      );
    }
    if (c.req.method !== "GET" && c.req.method !== "HEAD") {
      const isOwn =
        origin === undefined || origin === publicUrl?.origin || (URL.canParse(origin) && new URL(origin).host === host);
      if (!isOwn || (site !== undefined && site !== "same-origin"))
        throw forbidden("A page of another site cannot act in this inbox.");
      // A form cannot send this type, and a script of another site cannot without our consent.
      const isJson = /^application\/json\s*(;|$)/i.test(c.req.header("content-type") ?? "");
      if (!isJson && !/^bearer /i.test(c.req.header("authorization") ?? "")) {
        if (c.req.header("cookie") || c.req.header("authorization") || origin)
          throw forbidden("Send content-type: application/json.");
      }
    }
    await next();
  };
}

export const securityHeaders: MiddlewareHandler<Env> = async (c, next) => {
  await next();
  for (const [name, value] of Object.entries(HEADERS)) c.header(name, value);
  if (!c.res.headers.has("cache-control")) c.header("cache-control", "no-store");
};

/** A spec or a reply may be 4 MiB. A record holds one with its escapes, or a step's result. */
export const BODY_BYTES = { small: 16 * 1024, spec: MAX_BYTES + 1024 * 1024, record: 4 * MAX_BYTES };

export function bodyUpTo(maxSize: number): MiddlewareHandler<Env> {
  return bodyLimit({
    maxSize,
    onError() {
      throw new HttpError(413, "limit", `The body is larger than ${maxSize} bytes. Shorten it.`);
    },
  });
}
