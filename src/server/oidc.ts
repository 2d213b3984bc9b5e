import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { Configuration } from "openid-client";
import { nameKey } from "../../machines/people.ts";
import { invalid } from "../common/messages.ts";
import { assertName } from "./accounts.ts";
import { type App, addressOf, type Served } from "./http.ts";
import { cookieName, cookieOptions, startSession } from "./sign-in.ts";

export interface OidcOptions {
  readonly issuer: string;
  readonly clientId: string;
  readonly clientSecret?: string | undefined;
  /** Who may sign in: a verified email address, which is then their name, or `NAME=EMAIL`. */
  readonly allow: readonly string[];
}

const ATTEMPT_MS = 10 * 60_000;
/** The pages that a sign-in may return to. Anything else would let a link send people to another site. */
const OWN_PAGE = /^\/(r\/[^/?#\\\s]+\/[\w-]+)?$/;

export function oidcRoutes(app: App, served: Served, { issuer, clientId, clientSecret, allow }: OidcOptions): void {
  const url = URL.canParse(issuer) ? new URL(issuer) : undefined;
  const isLocal = url?.protocol === "http:" && ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);
  if (!url || (url.protocol !== "https:" && !isLocal))
    throw invalid(["oidc", "issuer"], "must be an https:// address.");
  const names = new Map(allow.map(readAllowed));
  if (names.size === 0)
    throw invalid(["oidc", "allow"], "is empty, so nobody could sign in. List their email addresses.");
  let discovered: Promise<Configuration> | undefined;

  async function provider(): Promise<[typeof import("openid-client"), Configuration]> {
    const oidc = await import("openid-client");
    const proof = clientSecret ? oidc.ClientSecretBasic(clientSecret) : oidc.None();
    discovered ??= oidc.discovery(url as URL, clientId, undefined, proof, {
      execute: isLocal ? [oidc.allowInsecureRequests] : [],
    });
    discovered.catch(() => {
      discovered = undefined;
    });
    return [oidc, await discovered];
  }

  app.get("/oidc/start", async (c) => {
    const [oidc, config] = await provider();
    const [verifier, state] = [oidc.randomPKCECodeVerifier(), oidc.randomState()];
    const to = c.req.query("to") ?? "/";
    // The attempt is kept in the browser, so that this GET changes nothing here and any server can finish it.
    setCookie(c, cookieName(c, served, "oidc"), [verifier, state, to].join(" "), cookieOptions(c, served, ATTEMPT_MS));
    const scopes = [
      "openid",
      "email",
      ...(config.serverMetadata().scopes_supported?.includes("groups") ? ["groups"] : []),
    ];
    const parameters = {
      redirect_uri: addressOf(c, served, "/oidc/callback"),
      scope: scopes.join(" "),
      state,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
    };
    return c.redirect(oidc.buildAuthorizationUrl(config, parameters).href);
  });

  app.get("/oidc/callback", async (c) => {
    const cookie = cookieName(c, served, "oidc");
    const [pkceCodeVerifier, expectedState, to = "/"] = getCookie(c, cookie)?.split(" ") ?? [];
    deleteCookie(c, cookie, cookieOptions(c, served, 0));
    if (!pkceCodeVerifier || !expectedState)
      return c.text("This sign-in was not begun here, or took too long. Go back, and try again.", 400);
    const [oidc, config] = await provider();
    const current = new URL(addressOf(c, served, "/oidc/callback") + new URL(c.req.url).search);
    const checks = { pkceCodeVerifier, expectedState, idTokenExpected: true };
    const tokens = await oidc
      .authorizationCodeGrant(config, current, checks)
      .catch((error) => void served.report(error));
    const claims = tokens?.claims();
    if (!tokens || !claims) return c.text("The provider did not confirm this sign-in. Go back, and try again.", 401);
    const hasInfo = config.serverMetadata().userinfo_endpoint !== undefined;
    const info = hasInfo ? await oidc.fetchUserInfo(config, tokens.access_token, claims.sub) : undefined;
    const { email, email_verified: verified } = claims.email === undefined && info ? info : claims;
    const name = verified === true && typeof email === "string" ? names.get(emailKey(email)) : undefined;
    const groups = [claims.groups ?? info?.groups].flat().filter((group) => typeof group === "string");
    const session = name && (await served.accounts.signInAs(name, groups));
    if (!session)
      return c.text(
        "This account may not use this inbox. Ask whoever runs it to allow your verified email address.",
        403,
      );
    startSession(c, served, session);
    return c.redirect(served.base + (OWN_PAGE.test(to) ? to : "/"));
  });
}

function readAllowed(entry: string, index: number): [email: string, name: string] {
  const [, name, email] = /^(?:([^=]+)=)?([^\s@=]+@[^\s@]+)$/.exec(entry) ?? [];
  if (!email) throw invalid(["oidc", "allow", index], "must be an email address, or NAME=EMAIL.");
  assertName(name ?? email);
  return [emailKey(email), name ?? nameKey(email)];
}

/** Only ASCII letters are folded. Folding others would make two people's addresses the same. */
function emailKey(email: string): string {
  return email.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}
