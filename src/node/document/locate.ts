import { EVENT_ID, type Event, getScalarValue } from "js-yaml";
import type { Path } from "../../spec/settings.ts";

/** Where an event starts in the text, or -1. */
export function offsetOf(event: Event | undefined): number {
  if (event === undefined) return -1;
  if (event.type === EVENT_ID.SCALAR) return Math.max(event.valueStart, event.tagStart);
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart;
  return "start" in event ? event.start : -1;
}

/** Gives the offset of the value at a path, or of the nearest value around it that is written down, or -1. */
export function locator(text: string, events: readonly Event[]): (path: Path) => number {
  const known = new Map<number, Map<string, Child>>();
  return (path) => {
    let found: Child = { value: 1, offset: -1 };
    for (const key of path) {
      const children = known.get(found.value) ?? childrenOf(text, events, found.value);
      known.set(found.value, children);
      const child = children.get(String(key));
      if (!child) break;
      found = child;
    }
    return found.offset;
  };
}

interface Child {
  /** The index of its value's first event. */
  readonly value: number;
  readonly offset: number;
}

function childrenOf(text: string, events: readonly Event[], parent: number): Map<string, Child> {
  const children = new Map<string, Child>();
  const isMap = events[parent]?.type === EVENT_ID.MAPPING;
  if (!isMap && events[parent]?.type !== EVENT_ID.SEQUENCE) return children;
  for (let index = parent + 1; events[index]?.type !== EVENT_ID.POP; ) {
    const first = events[index] as Event;
    const value = isMap ? after(events, index) : index;
    if (!isMap) children.set(String(children.size), { value, offset: offsetOf(first) });
    else if (first.type === EVENT_ID.SCALAR)
      children.set(getScalarValue(text, first), { value, offset: offsetOf(first) });
    index = after(events, value);
  }
  return children;
}

function after(events: readonly Event[], start: number): number {
  let index = start;
  let depth = 0;
  do {
    const type = events[index++]?.type;
    if (type === EVENT_ID.MAPPING || type === EVENT_ID.SEQUENCE) depth++;
    if (type === EVENT_ID.POP) depth--;
  } while (depth > 0);
  return index;
}
