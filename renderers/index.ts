export type { Block, View } from "./view.ts";
