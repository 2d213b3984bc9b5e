export * from "./dom.ts";
export * from "./index.ts";
