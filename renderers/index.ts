export { type Format, type RenderViewOptions, renderView } from "./render-view.ts";
export type { Block, View } from "./view.ts";
