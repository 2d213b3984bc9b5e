// `render(spec)` beside other ways to draw a box. We validate, lay out, clean and wrap. The peers are handed the lines
// that come out of that, so they only have to frame them. clack is also timed with the wrapping left to it.
import { Writable } from "node:stream";
import { render } from "../dist/index.js";
import { Box, box, boxen, createElement, renderToString, Table, Text } from "./peers/index.js";
import { CORPORA, specOf } from "./render-corpora.js";

const WIDTH = 71;
const INPUTS = 2000;
const ROUNDS = 41;
const SLICE_MS = 30;
const WARM_UP_MS = 1500;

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

/** Microseconds a call, over one slice of time. */
function time(draw, inputs, duration) {
  const start = performance.now();
  let calls = 0;
  do {
    // Reading a character makes the engine assemble a string that it still holds in pieces.
    if (!draw(inputs[next++ % inputs.length]).charCodeAt(WIDTH)) throw new Error("Nothing was drawn.");
    calls++;
  } while (performance.now() - start < duration);
  return ((performance.now() - start) * 1000) / calls;
}

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)];

for (const corpus of CORPORA) {
  const inputs = Array.from({ length: INPUTS }, (_, seed) => inputOf(corpus, seed));
  const round = () => Object.values(contenders).map((draw) => time(draw, inputs, SLICE_MS));
  for (const draw of Object.values(contenders)) time(draw, inputs, WARM_UP_MS);
  const rounds = Array.from({ length: ROUNDS }, round);

  console.log(`${corpus}: median of ${ROUNDS} interleaved rounds, and the middle 80% of the ratios`);
  Object.entries(contenders).forEach(([name, draw], index) => {
    const micros = quantile(
      rounds.map((times) => times[index]),
      0.5,
    );
    const ratios = rounds.map((times) => times[index] / times[0]);
    const [low, median, high] = [0.1, 0.5, 0.9].map((share) => quantile(ratios, share).toFixed(1));
    const lines = draw(inputs[0]).trimEnd().split("\n").length;
    const ratio = index === 0 ? "" : `${median.padStart(8)}× our time  (${low} to ${high})`;
    console.log(`  ${name.padEnd(16)} ${lines} lines ${micros.toFixed(1).padStart(9)} µs${ratio}`);
  });
  console.log();
}
