// Bundles of the built package, minified and gzipped. It fails if one is over its budget.
import { APPS, BUNDLERS, measure } from "../scripts/user-bundles.js";
import { goal } from "./targets.js";

const GOALS = { render: 32, "core and card": 75 };

const bundlers = Object.keys(BUNDLERS);
const row = (name, sizes, budget, packages) =>
  console.log(`${name.padEnd(18)}${sizes.map((size) => size.padStart(10)).join("")}  ${budget.padEnd(28)}${packages}`);

row("import", bundlers, "budget", "dependencies inside");
for (const [app, { budget }] of Object.entries(APPS)) {
  const bundles = await Promise.all(bundlers.map((bundler) => measure(app, bundler)));
  const isOver = bundles.some(({ kB }) => kB >= budget);
  if (isOver) process.exitCode = 1;
  const reached = bundles.every(({ kB }) => kB <= GOALS[app]);
  row(
    app,
    bundles.map(({ kB }) => `${kB.toFixed(1)} kB`),
    `${budget} kB${isOver ? ": OVER" : ""}${app in GOALS ? `, ${goal(reached, `${GOALS[app]} kB`)}` : ""}`,
    [...new Set(bundles.flatMap(({ packages }) => packages))].join(", ") || "none",
  );
}
