export { type Format, renderView } from "./render-view.ts";
export type { Block, View } from "./view.ts";
