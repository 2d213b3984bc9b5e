import type { Block } from "../../../renderers/view.ts";
import { isObject, type Json, type JsonObject } from "../../common/json.ts";
import type { Settings } from "../spec/settings.ts";
import { type Asked, footerOf, type Stop } from "../spec/stop.ts";
import type { Menu } from "./ask.ts";
import { parseBreakpoint } from "./parse.ts";
import type { CustomTypes } from "./spec.ts";

interface Selection {
  /** The option's letter, or `"free"`. */
  readonly selected: string;
  /** As the spec has it, "(Recommended)" included. */
  readonly selectedLabel: string;
  readonly freeText?: string;
}

export interface BreakpointOutcome extends Selection {
  /** The answer to a decomposition's second menu. */
  readonly modification?: Selection;
  /** When it was answered, in ISO 8601. */
  readonly timestamp: string;
}

export function breakpointStop(
  json: JsonObject,
  blocks: readonly Block[],
  settings: Settings,
  types: CustomTypes = {},
): Stop {
  const { type, view: own, menu, labels, freeLabel, modify } = parseBreakpoint(json, settings, types);
  const name = Object.hasOwn(types, type) ? "custom" : type;
  const view = blocks.length > 0 ? { ...own, sections: [blocks, ...own.sections] } : own;
  if (!menu || !labels || !freeLabel) return { name, view, result: () => null };
  return {
    name,
    view,
    rules: { modifyOn: modify?.on },
    ask(part): Asked {
      if (part !== "modification" || !modify) return { view, control: menu };
      return { view: { ...view, footer: footerOf(modify.menu, view.title, settings.locale) }, control: modify.menu };
    },
    result: ({ answer, modification }, timestamp): BreakpointOutcome => ({
      ...selection({ menu, labels, freeLabel }, answer),
      ...(modify && modification !== undefined && { modification: selection(modify, modification) }),
      timestamp,
    }),
  };
}

function selection({ menu, labels, freeLabel }: Menu, value: Json | undefined): Selection {
  if (isObject(value)) return { selected: "free", selectedLabel: freeLabel, freeText: value.freeText as string };
  const index = menu.options.findIndex((option) => option.value === value);
  return { selected: value as string, selectedLabel: labels[index] as string };
}
