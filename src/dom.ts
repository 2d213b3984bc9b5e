export { defineCard, type HoldpointCard } from "./element/card.ts";
export { domHost } from "./hosts/dom/host.ts";
export { indexedDbJournal } from "./journal/stores/indexeddb.ts";
