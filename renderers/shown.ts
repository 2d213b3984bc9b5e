import type { Block, Field, View } from "./view.ts";

/** The blocks that have something to show. Adjacent `fields` blocks are merged, so that their labels line up. */
export function shown(blocks: readonly Block[] = []): readonly Block[] {
  if (blocks.every(standsAlone)) return blocks;
  const kept: Block[] = [];
  let run: Field[] | undefined;
  for (const block of blocks) {
    if (!hasContent(block)) continue;
    if (block.block !== "fields") {
      kept.push(block);
      run = undefined;
    } else if (run) {
      for (const field of block.fields) run.push(field);
    } else {
      run = block.fields.slice();
      kept.push({ block: "fields", fields: run });
    }
  }
  return kept;
}

/** The sections that have something to show, with the footer last. */
export function sectionsOf({ sections, footer }: View): (readonly Block[])[] {
  const kept: (readonly Block[])[] = [];
  for (let index = 0; index <= sections.length; index++) {
    const blocks = shown(sections[index] ?? footer);
    if (blocks.length > 0) kept.push(blocks);
  }
  return kept;
}

function standsAlone(block: Block, index: number, blocks: readonly Block[]): boolean {
  return hasContent(block) && (index === 0 || block.block !== "fields" || blocks[index - 1]?.block !== "fields");
}

export function hasContent(block: Block): boolean {
  switch (block.block) {
    case "heading":
    case "paragraph":
    case "code":
      return block.text.length > 0;
    case "list":
      return block.items.length > 0;
    case "fields":
      return block.fields.length > 0;
    case "table":
      return block.columns.length > 0 || block.rows.some((row) => row.length > 0);
    case "meter":
      return block.rows.length > 0;
    case "diff":
      return block.lines.length > 0;
    case "panel":
      return true;
  }
}
