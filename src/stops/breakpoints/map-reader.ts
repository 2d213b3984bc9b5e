import type { Block, Field, Item, Tone } from "../../../renderers/view.ts";
import type { Json, JsonObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { describeMembers, describeValue, fieldOf, isMap, itemOf, tableOf } from "../spec/data.ts";
import { labelOf, textOf } from "../spec/words.ts";
import { percentage } from "./figures.ts";

const TONES: ReadonlyMap<unknown, Tone> = new Map([
  ["APPROVED", "good"],
  ["APPROVED_WITH_WARNINGS", "warn"],
  ["NEEDS_REVISION", "bad"],
]);

/**
 * Reads one map of a spec for a layout, and tracks which members the layout has taken. A member is taken only once it
 * has been returned in a form that can be shown, and `rest` shows all the others. So no layout can lose data, whatever
 * its shape.
 */
export class MapReader {
  /**
   * Keeps one instance alive. Without one, a full garbage collection makes V8 discard the code compiled for this class.
   */
  static readonly kept = new MapReader({}, "en");

  readonly locale: Locale;
  private readonly map: JsonObject;
  private readonly keys: readonly string[];
  /** The value of each key, until it is taken. */
  private readonly values: (Json | undefined)[];

  constructor(map: JsonObject, locale: Locale) {
    this.locale = locale;
    this.map = map;
    this.keys = Object.keys(map);
    this.values = Object.values(map);
    // Callers put a confidence in any type and at any level, and write it in several ways.
    const at = this.find("confidence");
    const confidence = at < 0 ? undefined : percentage(map.confidence)?.text;
    if (!confidence) return;
    this.map = { ...map, confidence };
    this.values[at] = confidence;
  }

  /** Returns what `read` gives for a member, and takes the member unless that is undefined. */
  take<Read>(key: string, read: (value: Json) => Read | undefined): Read | undefined {
    const at = this.find(key);
    const result = at < 0 ? undefined : read(this.values[at] as Json);
    if (result !== undefined) this.values[at] = undefined;
    return result;
  }

  /** Reads a member and leaves it to be shown. */
  peek(key: string): Json | undefined {
    return this.map[key];
  }

  /** Takes a member without showing it. */
  skip(key: string): void {
    const at = this.find(key);
    if (at >= 0) this.values[at] = undefined;
  }

  /** Takes a member if it is null or blank, and so says nothing. */
  skipBlank(key: string): void {
    const at = this.find(key);
    if (at >= 0 && isBlank(this.values[at])) this.values[at] = undefined;
  }

  text(key: string): string | undefined {
    const at = this.find(key);
    if (at < 0) return undefined;
    const value = this.values[at];
    const text = textOf(value, this.locale);
    if (text !== undefined || isBlank(value)) this.values[at] = undefined;
    return text;
  }

  label(key: string): string {
    return labelOf(key, this.locale);
  }

  /** Takes all that is left, in the order in which it was written. */
  remaining(): [key: string, value: Json][] {
    return this.left().map((key) => [key, this.map[key] as Json]);
  }

  /** All that is left, as fields. */
  others(): Block[] {
    const keys = this.left();
    return keys.length > 0 ? fieldsBlock(keys.map((key) => this.field(key, this.map[key]))) : [];
  }

  /** All that is left, with a heading over each long member. */
  rest(): Block[] {
    const keys = this.left();
    return keys.length > 0 ? describeMembers(this.map, keys, this.locale) : [];
  }

  paragraph(key: string, tone?: Tone): Block[] {
    const text = this.text(key);
    return text ? [{ block: "paragraph", text, tone }] : [];
  }

  fields(...keys: string[]): Block[] {
    const fields: Field[] = [];
    for (const key of keys) {
      const value = this.take(key, itself);
      if (value !== undefined) fields.push(this.field(key, value));
    }
    return fieldsBlock(fields);
  }

  /** Figures side by side, as a table of one row. `keys` gives the member that goes under each heading. */
  row(keys: Readonly<Record<string, string>>): Block[] {
    const columns: string[] = [];
    const cells: string[] = [];
    for (const heading in keys) {
      const cell = this.text(keys[heading] as string);
      if (cell === undefined) continue;
      columns.push(this.label(heading));
      cells.push(cell);
    }
    return cells.length > 0 ? [{ block: "table", columns, rows: [cells] }] : [];
  }

  /**
   * Takes a member and shows it under a heading. A map is laid out by `layout`, followed by the members that it leaves.
   */
  section(key: string, layout?: (inner: MapReader) => Block[]): Block[] {
    return this.headed(key, (value) => (layout && isMap(value) ? this.within(value, layout) : undefined));
  }

  /** Lays out a map that was taken from this one. */
  within(map: JsonObject, layout: (inner: MapReader) => Block[]): Block[] {
    const inner = new MapReader(map, this.locale);
    const blocks = layout(inner);
    blocks.push(...inner.others());
    return blocks;
  }

  /** Records under a heading, as a table whose first columns are these. */
  table(key: string, ...columns: string[]): Block[] {
    return this.headed(key, (value) => {
      const table = Array.isArray(value) ? tableOf(value, columns, this.locale) : undefined;
      return table && [table];
    });
  }

  /** Takes a list. The members that `layout` leaves in a record are shown under its item. */
  items(key: string, ordered: boolean, layout: (record: MapReader) => Pick<Item, "text" | "blocks">): Block[] {
    const item = (value: Json): Item => {
      if (!isMap(value)) return itemOf(value, this.locale);
      const record = new MapReader(value, this.locale);
      const { text, blocks = [] } = layout(record);
      if (!text && blocks.length === 0) return itemOf(value, this.locale);
      return { text, blocks: blocks.concat(record.others()) };
    };
    const items = this.take(key, (list) => (Array.isArray(list) && list.length > 0 ? list.map(item) : undefined));
    return items ? [{ block: "list", ordered, items }] : [];
  }

  /** Puts a key's label over blocks, if there are any. */
  titled(key: string, blocks: readonly Block[]): Block[] {
    return blocks.length > 0 ? [{ block: "heading", text: this.label(key) }, ...blocks] : [];
  }

  private headed(key: string, layout: (value: Json) => Block[] | undefined): Block[] {
    const blocks = this.take(key, (value) => {
      const laidOut = layout(value);
      return laidOut?.length ? laidOut : describeValue(value, this.locale);
    });
    return this.titled(key, blocks ?? []);
  }

  private field(key: string, value: Json | undefined): Field {
    const field = fieldOf(key, value, this.locale);
    const tone = toneOf(value);
    return tone ? { label: field.label, value: field.value, tone } : field;
  }

  /** Where a member is, or -1 if it is absent or taken. A layout asks for few keys, however many the map has. */
  private find(key: string): number {
    const { keys } = this;
    for (let at = 0; at < keys.length; at++) if (keys[at] === key) return this.values[at] === undefined ? -1 : at;
    return -1;
  }

  private left(): string[] {
    const { keys, values } = this;
    const left: string[] = [];
    for (let at = 0; at < keys.length; at++) {
      if (values[at] !== undefined) left.push(keys[at] as string);
      values[at] = undefined;
    }
    return left;
  }
}

const itself = (value: Json): Json => value;

function isBlank(value: Json | undefined): boolean {
  return value === null || (typeof value === "string" && !value.trim());
}

export function toneOf(verdict: unknown): Tone | undefined {
  // Looking up a long text would hash all of it.
  return typeof verdict === "string" && verdict.length < 24 ? TONES.get(verdict) : undefined;
}

export function fieldsBlock(fields: readonly Field[]): Block[] {
  return fields.length > 0 ? [{ block: "fields", fields }] : [];
}
