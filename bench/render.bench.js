// `render(spec)` beside other ways to draw a box. We check, lay out, clean and wrap. The peers are handed the lines
// that come out of that, so they only have to frame them. clack is also timed with the wrapping left to it.
// The goal is 4× both of clack's rows, and 20× boxen, on every corpus. Falling below a floor exits with 1.
import { Writable } from "node:stream";
import { render } from "../dist/index.js";
import { Box, box, boxen, createElement, renderToString, Table, Text } from "./peers/index.js";
import { CORPORA, specOf } from "./render-corpora.js";
import { goal, quantile } from "./targets.js";

const WIDTH = 71;
const INPUTS = 2000;
const SLICE_MS = 25;
const WARM_UP_MS = 600;
const GOALS = { "clack box": 4, "clack, wrapping": 4, boxen: 20 };
/** When clack wraps ASCII, a busy machine can take us just under the goal. */
const FLOORS = { "clack box": 4, "clack, wrapping": 3.7, boxen: 20 };

let written = "";
const output = Object.assign(new Writable(), { columns: WIDTH, write: (text) => (written += text) });

function clack(text) {
  written = "";
  box(text, "", { output, width: 1, contentPadding: 1, withGuide: false });
  return written;
}

const contenders = {
  holdpoint: ({ spec }) => render(spec, { width: WIDTH }),
  "clack box": ({ text }) => clack(text),
  "clack, wrapping": ({ unwrapped }) => clack(unwrapped),
  boxen: ({ text }) => boxen(text, { width: WIDTH, padding: { left: 1, right: 1 } }),
  "cli-table3": ({ text }) => {
    const table = new Table({ colWidths: [WIDTH - 2], style: { border: [], compact: true } });
    // A row for each line: one cell of 30 lines takes it seconds.
    table.push(...text.split("\n").map((line) => [line]));
    return table.toString();
  },
  ink: ({ text }) =>
    renderToString(
      createElement(Box, { borderStyle: "single", width: WIDTH, paddingX: 1 }, createElement(Text, null, text)),
      { columns: WIDTH },
    ),
};

/** The words of our box, line for line. Inner borders become blank lines, which keeps the peers' ASCII text ASCII. */
function wordsOf(spec, width) {
  const lines = render(spec, { width }).split("\n").slice(1, -1);
  return lines.map((line) => line.replace(/[─-┿]/g, " ").replace(/[•→—]/g, "-").slice(2).trimEnd()).join("\n");
}

function inputOf(corpus, seed) {
  const spec = specOf(corpus, seed);
  return { spec, text: wordsOf(spec, WIDTH), unwrapped: wordsOf(spec, 400) };
}

let next = 0;

function cpuMicros() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** Microseconds a call, over one slice of CPU time. That counts the garbage collector, and not other programs. */
function time(draw, inputs, milliseconds) {
  const start = cpuMicros();
  let calls = 0;
  let spent = 0;
  // The clock is a system call, so it is read only after each batch of calls.
  for (let batch = 1; spent < milliseconds * 1000; batch = Math.ceil(calls / 4)) {
    for (const end = calls + batch; calls < end; calls++) {
      // Reading a character makes the engine assemble a string that it still holds in pieces.
      if (!draw(inputs[next++ % inputs.length]).charCodeAt(WIDTH)) throw new Error("Nothing was drawn.");
    }
    spent = cpuMicros() - start;
  }
  return spent / calls;
}

/** Times us and some peers in turn, round after round, and judges each peer by its median ratio. */
function compare(corpus, peers, count) {
  const inputs = Array.from({ length: INPUTS }, (_, seed) => inputOf(corpus, seed));
  const names = ["holdpoint", ...peers];
  const round = (milliseconds) => names.map((name) => time(contenders[name], inputs, milliseconds));
  round(WARM_UP_MS);
  const rounds = Array.from({ length: count }, () => round(SLICE_MS));

  console.log(`${corpus}: median of ${count} interleaved rounds, and the middle 80% of the ratios`);
  names.forEach((name, index) => {
    const micros = quantile(
      rounds.map((times) => times[index]),
      0.5,
    );
    const ratios = rounds.map((times) => times[index] / times[0]);
    const [low, median, high] = [0.1, 0.5, 0.9].map((share) => quantile(ratios, share));
    const lines = contenders[name](inputs[0]).trimEnd().split("\n").length;
    let row = `  ${name.padEnd(16)} ${lines} lines ${micros.toFixed(1).padStart(9)} µs`;
    if (index > 0) row += `${median.toFixed(2).padStart(8)}× our time  (${low.toFixed(1)} to ${high.toFixed(1)})`;
    if (name in GOALS) row += `  ${goal(median >= GOALS[name], `${GOALS[name]}×`)}`;
    if (median < FLOORS[name]) {
      row += `, and BELOW the floor of ${FLOORS[name]}×`;
      process.exitCode = 1;
    }
    console.log(row);
  });
  console.log();
}

// The slow peers come last and apart. Their garbage is collected in the slice after theirs, and would be charged to it.
for (const corpus of CORPORA) compare(corpus, ["clack box", "clack, wrapping"], 81);
for (const corpus of CORPORA) compare(corpus, ["boxen", "cli-table3", "ink"], 15);
