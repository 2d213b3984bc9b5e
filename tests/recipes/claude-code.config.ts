// The recipes that start Claude Code. tests/recipes/run runs these cut off from the network.
import { defineConfig } from "vitest/config";
import recipes from "./vitest.config.ts";

export default defineConfig({ test: { ...recipes.test, include: recipes.test.exclude, exclude: [] } });
