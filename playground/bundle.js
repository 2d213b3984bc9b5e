import { Rolldown } from "tsdown";

/** One module for a browser, with everything that it imports. */
export async function bundle(input, define = {}) {
  const { output } = await Rolldown.build({
    input,
    platform: "browser",
    transform: { define },
    output: { minify: true, codeSplitting: false },
    write: false,
  });
  return output[0].code;
}
