import type { Block } from "../index.ts";

type Paragraph = Extract<Block, { block: "paragraph" }>;

export function heading(text: string): Block {
  return { block: "heading", text };
}

export function paragraph(text: Paragraph["text"], tone?: Paragraph["tone"]): Block {
  return { block: "paragraph", text, tone };
}

export function list(texts: readonly string[], ordered?: boolean): Block {
  return { block: "list", ordered, items: texts.map((text) => ({ text })) };
}
