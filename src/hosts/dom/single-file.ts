export * from "../../index.ts";
export * from "./index.ts";
