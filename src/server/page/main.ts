// The entry point of the page's script.
import { applyTheme } from "./account.ts";
import { App } from "./app.ts";
import { announcer } from "./parts.ts";
import { locale, remember } from "./settings.ts";
import { signIn, takeSecret } from "./sign-in.ts";
import { keepTimesFresh } from "./time.ts";

async function start(secret: string | undefined): Promise<void> {
  document.documentElement.lang = locale;
  applyTheme();
  document.body.append(announcer);
  const me = await signIn(secret, false);
  keepTimesFresh(me.time);
  const app = new App(me);
  document.body.prepend(app.element);
  addEventListener("hashchange", () => app.element.hidden || takeSecret());

  // When a sign-in ends, the page is only hidden, so what was typed is there after the next one.
  for (;;) {
    remember("wanted", "");
    await new Promise((resolve) => addEventListener("signed-out", resolve, { once: true }));
    app.element.hidden = true;
    if ((await signIn(undefined, true)).name !== me.name) return location.reload();
    app.element.hidden = false;
    app.reconnect();
  }
}

start(takeSecret());
