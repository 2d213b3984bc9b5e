// What every runtime runs: the built package and web standards, and nothing else.
import { answer, decisions, memoryJournal, render, run } from "holdpoint";

const SETTINGS = [{}, { width: 24, ascii: true }, { width: 110, locale: "fr" }];
const FORMATS = ["box", "plain", "markdown", "html"];

export async function exercise(corpus) {
  return { drawings: drawAll(corpus), refusals: corpus.badSpecs.map(refusalOf), journaled: await journaledRun(corpus) };
}

function drawAll({ specs }) {
  const drawings = {};
  for (const [name, spec] of Object.entries(specs)) {
    for (const options of FORMATS.flatMap((format) => SETTINGS.map((settings) => ({ format, ...settings })))) {
      drawings[`${name} ${JSON.stringify(options)}`] = render(spec, options);
    }
  }
  return drawings;
}

function refusalOf(spec) {
  try {
    return render(spec);
  } catch ({ name, code, message }) {
    return { name, code, message };
  }
}

/** Suspends at each question, is answered from outside, and is replayed from the top. */
async function journaledRun({ specs, stops }) {
  const journal = memoryJournal();
  const now = () => Date.UTC(2030, 0, 1);
  let builds = 0;
  const workflow = async (ctx) => {
    const values = { build: await ctx.step("build", () => ++builds) };
    for (const [name] of stops) values[name] = (await ctx.stop(specs[name])).value;
    return values;
  };

  let result = await run(workflow, { journal, now });
  for (const text of stops.flatMap(([, ...typed]) => typed)) {
    await answer(journal, result.pending[0].ref, { text }, { by: "ops", now });
    result = await run(workflow, { journal, now });
  }
  const replayed = await run(workflow, { journal, now });
  const records = await journal.read(0);

  // Refs and nonces are random, so each is replaced by the place of its record.
  let json = JSON.stringify({ result, replayed, builds, records, decisions: await decisions(journal) });
  for (const { type, ref, seq } of records) if (type === "request") json = json.replaceAll(`"${ref}"`, `"#${seq}"`);
  for (const { nonce, seq } of records) if (nonce) json = json.replaceAll(`"${nonce}"`, `"#${seq}"`);
  return JSON.parse(json);
}
