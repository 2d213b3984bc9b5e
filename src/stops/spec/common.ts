import * as v from "valibot";
import type { Block } from "../../../renderers/view.ts";
import { blocksSchema } from "./blocks.ts";
import type { Hold } from "./hold.ts";

/** What any spec may carry. */
export interface CommonSpec {
  /** Which stop this is. */
  readonly id?: string | undefined;
  /** What it is about this time: a commit, a file, a tool call. */
  readonly key?: string | undefined;
  /** Dotted paths, such as `data.generated_at`, that may change without the stop being asked again. */
  readonly volatile?: readonly string[] | undefined;
  /** Content that the caller lays out, shown above the rest. */
  readonly blocks?: readonly Block[] | undefined;
  /** Until when it can be answered, and by whom. */
  readonly hold?: Hold | undefined;
}

/** YAML reads `title: 2024` as a number, though its author meant text. */
export const textSchema = v.pipe(v.union([v.string(), v.number()]), v.transform(String));

export const filledSchema = v.pipe(
  textSchema,
  v.check((text) => text.trim() !== "", "is empty. Fill it in."),
);

/**
 * The fields that say what a person decides and how. They cannot be volatile, because a change to one must invalidate
 * an earlier answer.
 */
const NEVER_VOLATILE =
  /^(type|tier|kind|id|key|volatile|requires|phrase|confirm|skipOn|secret|multiple|options|files|fields|ask$|ask\.options|data$|data\.solutions)(\.|$)/;

export const commonEntries = {
  id: v.nullish(filledSchema),
  key: v.nullish(filledSchema),
  volatile: v.nullish(
    v.array(
      v.pipe(
        v.string(),
        v.check((path) => !NEVER_VOLATILE.test(path), "names what the person decides on, so it cannot be volatile."),
      ),
    ),
  ),
  blocks: v.nullish(blocksSchema),
};
