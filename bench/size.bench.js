// Bundles of the built package, minified and gzipped.
import { APPS, BUNDLERS, measure } from "../scripts/user-bundles.js";

const TARGETS = { render: 20, "core and DOM host": 50 };

const bundlers = Object.keys(BUNDLERS);
const row = (name, sizes, target, packages) =>
  console.log(`${name.padEnd(18)}${sizes.map((size) => size.padStart(10)).join("")}  ${target.padEnd(22)}${packages}`);

row("import", bundlers, "target", "dependencies inside");
for (const app of Object.keys(APPS)) {
  const bundles = await Promise.all(bundlers.map((bundler) => measure(app, bundler)));
  const target = TARGETS[app];
  row(
    app,
    bundles.map(({ kB }) => `${kB.toFixed(1)} kB`),
    target ? `under ${target} kB: ${bundles.every(({ kB }) => kB < target) ? "met" : "MISSED"}` : "",
    [...new Set(bundles.flatMap(({ packages }) => packages))].join(", ") || "none",
  );
}
