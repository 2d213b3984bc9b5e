// The libraries that holdpoint is compared with. `npm run bench` installs them in this folder.
export { box } from "@clack/prompts";
export { default as boxen } from "boxen";
export { default as Table } from "cli-table3";
export { Box, renderToString, Text } from "ink";
export { createElement } from "react";
