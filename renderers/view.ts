/** What to show, as plain data. Every string in it is untrusted: a renderer cleans and escapes it. */
export interface View {
  /** Drawn in brackets before the title: `"V"` gives `[V]`. */
  readonly icon?: string | undefined;
  readonly title: string;
  /** Drawn one after another, with a rule between them. */
  readonly sections: readonly (readonly Block[])[];
  /** The question and its options as text. A host with controls of its own leaves this out. */
  readonly footer?: readonly Block[] | undefined;
}

export type Block = Heading | Paragraph | List | Fields | Table | Meter | Panel | Code | Diff;

/** A string, or strings joined by our own glyphs, which `ascii` can then swap. No spaces are added around a glyph. */
export type Text = string | readonly (string | { readonly glyph: "arrow" | "dash" })[];

/** Picks a colour where there is colour. The text always carries the meaning too. */
export type Tone = "good" | "warn" | "bad" | "muted" | "strong";

export interface Heading {
  readonly block: "heading";
  readonly text: string;
}

export interface Paragraph {
  readonly block: "paragraph";
  readonly text: Text;
  readonly tone?: Tone | undefined;
}

export interface List {
  readonly block: "list";
  readonly ordered?: boolean | undefined;
  readonly items: readonly Item[];
}

export interface Item {
  /** Drawn in brackets in place of the bullet: `"P1"` gives `[P1]`. */
  readonly marker?: string | undefined;
  readonly text: Text;
  /** Colours the marker. */
  readonly tone?: Tone | undefined;
  /** Drawn indented under the text. */
  readonly blocks?: readonly Block[] | undefined;
}

export interface Fields {
  readonly block: "fields";
  readonly fields: readonly Field[];
}

export interface Field {
  readonly label: string;
  readonly value: Text;
  /** Colours the value. */
  readonly tone?: Tone | undefined;
  /** Drawn indented under the label. The value may then be empty. */
  readonly blocks?: readonly Block[] | undefined;
}

export interface Table {
  readonly block: "table";
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Text[])[];
}

export interface Meter {
  readonly block: "meter";
  readonly rows: readonly Reading[];
}

export interface Reading {
  readonly label: string;
  /** From 0 to 1, drawn as ten cells. Without it there is no bar. */
  readonly ratio?: number | undefined;
  /** The figure in words, such as `65/100`: all that `plain` shows. */
  readonly text: string;
  /** Marked `[!]`. */
  readonly flagged?: boolean | undefined;
}

export interface Panel {
  readonly block: "panel";
  readonly title: string;
  readonly blocks: readonly Block[];
}

/** Text whose lines and spaces matter, such as a command or a file. */
export interface Code {
  readonly block: "code";
  readonly text: string;
}

export interface Diff {
  readonly block: "diff";
  readonly lines: readonly DiffLine[];
}

export interface DiffLine {
  /** Absent for a line that stays as it is. */
  readonly change?: "added" | "removed" | undefined;
  readonly text: string;
}
