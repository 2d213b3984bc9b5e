export { type RenderOptions, renderWithoutCalls as render } from "./stops/render.ts";
