/** The ways of replying that a host may name. */
export const HOST_VIAS = ["terminal", "pipe", "web", "api", "mcp"] as const;

/** Only holdpoint itself says that a standing grant or an unattended default gave an answer. */
export const VIAS = [...HOST_VIAS, "grant", "default"] as const;

export type HostVia = (typeof HOST_VIAS)[number];

/** How a reply arrived. It tells a person at a keyboard from a script that ran under their name. */
export type Via = (typeof VIAS)[number];
