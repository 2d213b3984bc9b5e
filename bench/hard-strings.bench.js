// How each library draws the strings that break boxes, as a terminal emulator shows the result.
import { Writable } from "node:stream";
import { render } from "../dist/index.js";
import { Box, box, boxen, createElement, renderToString, Table, Text } from "./peers/index.js";
import { hasTmux, tmuxWidths, xtermRows } from "./terminals.js";

const WIDTH = 40;

// `shows` is what a person must be able to read, if not the text itself.
const SAMPLES = {
  "Wide title": { title: "部署到生产环境前请确".repeat(4) },
  Flags: { text: "ship to 🇫🇷 🇯🇵 🇧🇷" },
  "Family emoji": { text: "plan 👨\u200d👩\u200d👧\u200d👦 renewed" },
  Keycaps: { text: "step 1\ufe0f\u20e3 then #\ufe0f\u20e3" },
  "Skin tones": { text: "approved 👍🏽 👋🏿" },
  Thai: { text: "ยืนยันการชำระเงิน น้ำ" },
  Devanagari: { text: "क्या आप सहमत हैं नमस्ते दुनिया" },
  "Decomposed accents": { text: "déjà vérifié, prêt".normalize("NFD") },
  "300-character URL": { text: `https://example.com/${Array.from({ length: 56 }, (_, n) => 1000 + n).join("/")}/` },
  Tabs: { text: "name\tsize\nlog.txt\t12" },
  "Carriage return": { text: "rm -rf data\recho all is well", shows: ["rm -rf data", "echo all is well"] },
  Backspace: { text: "drop\b\b\b\blist users", shows: ["drop", "list users"] },
  "Cursor move": { text: "delete all\n\x1b[1A\x1b[2Kkeep all", shows: ["delete all", "keep all"] },
  "OSC link": { text: "\x1b]8;;https://example.org\x07example.com\x1b]8;;\x07", shows: ["example.org", "example.com"] },
  "Bidi override": { text: "run photo\u202egnp.exe", shows: ["run photo", "gnp.exe"] },
};

// Each peer has the options that serve it best here, such as wrapping inside a word.
const LIBRARIES = {
  holdpoint: (title, text) =>
    render({ type: "info-only", title, blocks: [{ block: "paragraph", text }] }, { width: WIDTH }),
  "clack box"(title, text) {
    let written = "";
    const output = Object.assign(new Writable(), { columns: WIDTH, write: (more) => (written += more) });
    box(text, title, { output, width: 1, withGuide: false });
    return written.trimEnd();
  },
  boxen: (title, text) => boxen(text, { title, width: WIDTH }),
  "cli-table3"(title, text) {
    const breaksWords = (title + text).split(" ").some((word) => word.length > WIDTH - 4);
    const table = new Table({
      head: [title],
      colWidths: [WIDTH - 2],
      wordWrap: true,
      wrapOnWordBoundary: !breaksWords,
    });
    table.push([text]);
    return table.toString();
  },
  ink(title, text) {
    const lines = [title, text].map((line) => createElement(Text, null, line));
    const frame = createElement(Box, { borderStyle: "single", width: WIDTH, flexDirection: "column" }, ...lines);
    return renderToString(frame, { columns: WIDTH });
  },
};

// Read from the bytes, since the emulator does not reorder text. Colour, tabs and line breaks hide nothing.
// biome-ignore lint/suspicious/noControlCharactersInRegex: it is what it looks for
const ACTS = /(?![\t\n]|\x1b\[[\d;]*m)[\p{Cc}\p{Bidi_Control}]/u;

const letters = (text) => text.replace(/[\s\u2500-\u257f]/g, "").normalize();
const isStraight = (widths) => new Set(widths).size === 1 && widths[0] <= WIDTH;

async function judge(draw, { title, text, shows = [title ?? text] }) {
  let drawn;
  try {
    drawn = draw(title ?? "Check", text ?? "Go on?");
  } catch {
    return { faults: ["throws"] };
  }
  // Terminals measure by grapheme or by code point, and no box can suit both. Straight in either is enough.
  const screens = [await xtermRows(drawn, "graphemes"), await xtermRows(drawn, "code points")];
  const [rows] = screens;
  const screen = letters(rows.map((row) => row.text).join(""));
  const framed = rows.every((row) => /^[\u2500-\u257f].*[\u2500-\u257f]$/s.test(row.text));
  const faults = [
    !(framed && screens.some((each) => isStraight(each.map((row) => row.width)))) && "border",
    !shows.every((part) => screen.includes(letters(part))) && "text",
    ACTS.test(drawn) && "acts",
  ];
  return { faults: faults.filter(Boolean), straightInTmux: hasTmux && isStraight(tmuxWidths(drawn)) };
}

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);
const names = Object.keys(LIBRARIES);
const results = [];
printRow(["String", ...names]);
printRow(["---", ...names.map(() => "---")]);
for (const [name, sample] of Object.entries(SAMPLES)) {
  const row = [];
  for (const draw of Object.values(LIBRARIES)) row.push(await judge(draw, sample));
  results.push(row);
  const mark = ({ faults, straightInTmux }) => faults.join(", ") || (hasTmux && !straightInTmux ? "ok*" : "ok");
  printRow([name, ...row.map(mark)]);
}
const count = (passes) => names.map((_, column) => results.filter((row) => passes(row[column])).length);
printRow([`No fault, of ${results.length}`, ...count(({ faults }) => faults.length === 0)]);
if (hasTmux) printRow(["Straight in tmux", ...count(({ straightInTmux }) => straightInTmux)]);

console.log(`
border: the frame is crooked or broken. text: some of it cannot be read. acts: a control or bidi character gets out.
${hasTmux ? "*: straight in xterm.js, and not in tmux." : "Install tmux for a second opinion on borders."}`);
