import { readdirSync, readFileSync } from "node:fs";
import { render } from "holdpoint";
import * as machines from "holdpoint/machines";
import { parse } from "yaml";

const REGION = /(<!-- generated: (\w+) ?(.*?) -->\n).*?(<!-- end -->)/gs;

const at = (path) => new URL(`../${path}`, import.meta.url);
const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\`\n`;

/** Every page of the manual, by its path from the repository's root. */
export const PAGES = [
  "README.md",
  "ARCHITECTURE.md",
  ...readdirSync(at("docs"), { recursive: true }).map((name) => `docs/${name}`),
].filter((page) => page.endsWith(".md"));

function box(name, format = "box", locale = "en", width = 71) {
  const spec = parse(readFileSync(at(`examples/specs/${name}.yaml`), "utf8"));
  return fenced("text", render(spec, { format, locale, width: Number(width), strict: true }));
}

function gallery(...names) {
  return names.map((name) => `### [${name}](../../examples/specs/${name}.yaml)\n\n${box(name)}`).join("\n");
}

function diagram(machine) {
  const id = (state) => state.key.replace("-", "_");
  const lines = ["stateDiagram-v2", "  direction LR", `  [*] --> ${machine.config.initial}`];
  for (const state of Object.values(machine.states)) {
    if (id(state) !== state.key) lines.push(`  ${id(state)}: ${state.key}`);
    const events = new Map();
    for (const { target = [state], eventType } of [
      ...[...state.transitions.values()].flat(),
      ...(state.always ?? []),
    ]) {
      events.set(target[0], new Set(events.get(target[0])).add(eventType || "at once"));
    }
    for (const [to, names] of events) lines.push(`  ${id(state)} --> ${id(to)}: ${[...names].join(", ")}`);
  }
  return fenced("mermaid", lines.join("\n"));
}

/** Machines with one shape share a diagram. */
function diagrams() {
  const shapes = new Map();
  for (const [name, machine] of Object.entries(machines)) {
    shapes.set(diagram(machine), [...(shapes.get(diagram(machine)) ?? []), `\`${name}\``]);
  }
  return [...shapes].map(([picture, names]) => `${names.join(", ")}:\n\n${picture}`).join("\n");
}

/** Each page with its `<!-- generated: … -->` regions as the built package now draws them. */
export function generatedPages() {
  const makers = { box, gallery, diagrams };
  return PAGES.map((page) => [
    at(page),
    readFileSync(at(page), "utf8").replace(REGION, (_, open, maker, words, close) => {
      return open + makers[maker](...words.split(" ")) + close;
    }),
  ]);
}
