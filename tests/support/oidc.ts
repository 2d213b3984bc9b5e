import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { onTestFinished } from "vitest";

/**
 * A real OpenID Connect provider on loopback until the test ends, with the inbox at `inboxUrl` as its one client. Its
 * sign-in form takes any address and any password. Everyone but `intern` is in the group `release`, and an address that
 * starts with `unverified` is not verified.
 */
export async function startProvider(inboxUrl: string) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const [clientId, clientSecret] = ["inbox", "secret"];
  const provider = new Provider(issuer, {
    clients: [{ client_id: clientId, client_secret: clientSecret, redirect_uris: [`${inboxUrl}/oidc/callback`] }],
    claims: { email: ["email", "email_verified"], groups: ["groups"] },
    findAccount: (_, email) => ({
      accountId: email,
      claims: () => ({
        sub: email,
        email,
        email_verified: !email.startsWith("unverified"),
        groups: email.startsWith("intern@") ? [] : ["release"],
      }),
    }),
  });
  server.on("request", provider.callback());
  return { issuer, clientId, clientSecret };
}

/** Fills in the provider's two forms on a Playwright page, once `open` has led to the first. */
export async function signInAtProvider(page, email: string, open: () => Promise<unknown>) {
  // The provider's pages name a font on the web, which is not to be fetched.
  await page.route(
    ({ hostname }) => !["127.0.0.1", "localhost"].includes(hostname),
    (route) => route.abort(),
  );
  await open();
  await page.locator("[name=login]").fill(email);
  await page.locator("[name=password]").fill("any");
  await page.getByRole("button", { name: "Sign-in" }).click();
  await page.getByRole("button", { name: "Continue", exact: true }).click();
}
