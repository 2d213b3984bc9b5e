import { button, EXACT, el, fill } from "../../hosts/dom/element.ts";
import { addressIn, api, type Failure, type Me, type SignInWays } from "./api.ts";
import { command, failed, logo } from "./parts.ts";
import { base, recall, remember, words } from "./settings.ts";

/** For this long, a sign-in link leads on to the request that the person was trying to open. */
const WANTED_MS = 15 * 60_000;

/** Takes a sign-in link's secret out of the address bar and the browser's history. */
export function takeSecret(): string | undefined {
  const secret = new URLSearchParams(location.hash.slice(1)).get("sign-in");
  if (secret !== null) history.replaceState(null, "", location.pathname + location.search);
  return secret || undefined;
}

/** Resolves once a person is signed in, and until then shows how to. `again` is for a sign-in that has ended. */
export function signIn(secret: string | undefined, again: boolean): Promise<Me> {
  const screen = el("main", "door");
  const error = el("p", { class: "error", id: "sign-in-error", role: "alert" });
  const done = new AbortController();

  return new Promise((resolve) => {
    async function check(complaint?: string): Promise<void> {
      const me = await api<Me>("/me");
      if (done.signal.aborted) return;
      if (me.ok && me.body.kind === "person") {
        done.abort();
        screen.remove();
        return resolve(me.body);
      }
      if (!screen.isConnected) document.body.append(screen);
      if (!me.ok && me.status !== 401 && !error.isConnected)
        return fill(
          screen,
          failed(me, () => check(complaint)),
        );
      if (addressIn(location.pathname)) remember("wanted", `${Date.now()} ${location.pathname}`);
      if (!error.isConnected) fill(screen, form((!me.ok && me.signIn) || { token: true, oidc: false }));
      if (me.ok || complaint) fill(error, me.ok ? words.signIn.agent : complaint);
    }

    async function redeem(secret: string, ifWrong: string): Promise<void> {
      const sent = await api("/sign-in", { secret });
      await check(sent.ok ? words.signIn.noCookie : complaintOf(sent, ifWrong));
    }

    function followLink(secret: string | undefined): void {
      if (!secret) return;
      returnToWanted();
      redeem(secret, words.signIn.spentLink);
    }

    function form(ways: SignInWays): HTMLElement {
      const { signIn } = words;
      const to = location.pathname.slice(base.length) || "/";
      const token = el("input", {
        type: "password",
        autocomplete: "current-password",
        "aria-describedby": error.id,
        ...EXACT,
      });
      const element = el(
        "form",
        {},
        logo(),
        el("h1", {}, signIn.title),
        el("p", "lead", again ? signIn.ended : addressIn(location.pathname) ? signIn.forRequest : signIn.lead),
        ways.oidc &&
          el("a", { class: "button primary", href: `${base}/oidc/start?${new URLSearchParams({ to })}` }, signIn.oidc),
        ways.token && el("label", {}, signIn.token, token),
        error,
        ways.token && button(signIn.submit, ways.oidc ? "button" : "button primary"),
        ways.token && !ways.oidc && [el("p", "help", signIn.help), command("holdpoint token add NAME")],
        !ways.token && !ways.oidc && el("p", "help", signIn.elsewhere),
      );
      element.onsubmit = (event) => {
        event.preventDefault();
        fill(error, !token.value.trim() && signIn.empty);
        if (token.value.trim()) redeem(token.value.trim(), signIn.wrong);
      };
      return element;
    }

    // The link may be pasted into this tab, or opened in another.
    const { signal } = done;
    addEventListener("hashchange", () => followLink(takeSecret()), { signal });
    addEventListener("online", () => check(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || check(), { signal });
    if (secret) followLink(secret);
    else check();
  });
}

function complaintOf({ status, error }: Failure, ifWrong: string): string {
  return status === 401 ? ifWrong : error.message;
}

function returnToWanted(): void {
  const [time, path = ""] = recall("wanted")?.split(" ") ?? [];
  if (Date.now() - Number(time) < WANTED_MS && !addressIn(location.pathname)) history.replaceState(null, "", path);
}
