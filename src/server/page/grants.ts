import { button, el, fill, newId } from "../../hosts/dom/element.ts";
import { type LiveGrant, scopeText } from "../../inbox/grants.ts";
import { api } from "./api.ts";
import { announce, blank, chip, failed, source, tile } from "./parts.ts";
import { locale, words } from "./settings.ts";
import { ago, timeLeft } from "./time.ts";

type Listed = LiveGrant & { readonly run: string; readonly agent?: string };

/** The grants in force, each with a button that ends it. */
export function grantsView(): { readonly element: HTMLElement; load(): Promise<void> } {
  const body = el("div", {}, el("p", "loading", words.loading));

  async function load(): Promise<void> {
    const found = await api<{ grants: Listed[] }>("/grants");
    if (!found.ok) fill(body, failed(found, load));
    else if (found.body.grants.length === 0) fill(body, blank("grants", words.grants.none, words.grants.noneLead));
    else fill(body, el("p", "lead", words.grants.lead), el("ul", "rows", found.body.grants.map(row)));
  }

  const heading = el("div", "heading", el("h1", { tabindex: -1 }, words.views.grants));
  return { element: el("section", "view", heading, body), load };
}

function row(grant: Listed): HTMLElement {
  const { run, id, by, since, expires } = grant;
  const summary = el("span", { class: "summary", id: newId() }, scopeText(grant, locale));
  const error = el("span", { class: "note error", role: "alert" });
  const lasts = expires ? timeLeft(expires) : chip(words.grants.conversation);
  // Its row stays, so that a second tap cannot land on the next grant's button.
  const revoke = button(words.grants.revoke, "button danger", async () => {
    if (revoke.ariaDisabled) return;
    revoke.ariaDisabled = "true";
    const sent = await api(`/runs/${encodeURIComponent(run)}/grants/${encodeURIComponent(id)}/revoke`, {});
    fill(error, !sent.ok && sent.error.message);
    if (!sent.ok) return revoke.removeAttribute("aria-disabled");
    fill(revoke, words.grants.revoked);
    element.classList.add("settled");
    announce(words.grants.revoked);
  });
  revoke.setAttribute("aria-describedby", summary.id);
  const element = el(
    "div",
    "row past grant",
    tile("grants", "warn"),
    summary,
    el("span", "byline", source(grant), ago(since)),
    el("span", "chips", by && chip(words.grants.givenBy(by)), lasts),
    revoke,
    error,
  );
  return el("li", {}, element);
}
