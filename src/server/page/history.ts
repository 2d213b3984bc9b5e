import { button, el, fill } from "../../hosts/dom/element.ts";
import type { Decision } from "../../inbox/decisions.ts";
import { api, pathOf } from "./api.ts";
import { icon } from "./icons.ts";
import { announce, blank, chip, failed, outcomeOf, projectOf, source, summaryLine, tile } from "./parts.ts";
import { base, words } from "./settings.ts";
import { ago } from "./time.ts";

type Listed = Omit<Decision, "spec"> & { readonly run: string; readonly summary: string; readonly agent?: string };

/** A search starts once typing has paused for this long. */
const PAUSE_MS = 200;

/** Who decided what, newest first. */
export function historyView(me: string): { readonly element: HTMLElement; load(): Promise<void> } {
  const { history } = words;
  const search = el("input", { type: "search", placeholder: history.search, "aria-label": history.search });
  const download = el("a", { class: "button quiet", download: "decisions.csv" }, icon("download"), history.export);
  const list = el("ul", "rows");
  const foot = el("div", "foot", el("p", "loading", words.loading));
  let latest = 0;
  let pause: ReturnType<typeof setTimeout> | undefined;

  async function load(before?: string): Promise<void> {
    const turn = ++latest;
    const q = search.value.trim();
    download.href = `${base}/api/decisions?${new URLSearchParams({ q, format: "csv" })}`;
    const query = new URLSearchParams({ q, ...(before && { before }) });
    const page = await api<{ decisions: Listed[]; next?: string }>(`/decisions?${query}`);
    if (turn !== latest) return;
    if (!before) fill(list);
    if (!page.ok)
      return fill(
        foot,
        failed(page, () => load(before)),
      );
    const { decisions, next } = page.body;
    const rows = decisions.map((decision) => el("li", {}, row(decision, me)));
    list.append(...rows);
    if (before) rows[0]?.querySelector("a")?.focus({ preventScroll: true });
    const none = q
      ? blank("search", history.noMatch, history.noMatchLead)
      : blank("history", history.none, history.noneLead);
    fill(foot, next ? button(history.more, "button", () => load(next)) : list.childElementCount === 0 && none);
    announce(history.shown(list.childElementCount));
  }

  search.oninput = () => {
    clearTimeout(pause);
    pause = setTimeout(load, PAUSE_MS);
  };
  const heading = el("div", "heading", el("h1", { tabindex: -1 }, words.views.history), download);
  const field = el("div", { class: "search", role: "search" }, icon("search"), search);
  return { element: el("section", "view", heading, field, list, foot), load };
}

function row(decision: Listed, me: string): HTMLElement {
  const { type, ref, summary, timestamp, note, label, value, call, input, grant, granted } = decision;
  const outcome = outcomeOf({ ...decision, state: type }, me);
  const said = label ?? (typeof value === "string" && value);
  const project = projectOf(call);
  // A call that the policy denied never was a request, so it has no page.
  return el(
    ref ? "a" : "div",
    { class: "row past", href: !!ref && pathOf(decision) },
    tile(outcome.icon, outcome.tone),
    summaryLine(summary),
    el("span", "byline", source({ ...decision, project }), ago(timestamp)),
    el(
      "span",
      "chips",
      chip(outcome.text, outcome.tone),
      said && chip(said),
      input !== undefined && chip(words.history.edited),
      grant && chip(words.history.granted),
      granted && chip(words.history.byGrant),
    ),
    note && el("span", "note", words.quoted(note)),
  );
}
