import type { Wording } from "../common/locale.ts";

/** The other ways to answer a tool call, in any host. */
const en = {
  labels: { reason: "No, because…", edit: "Edit first…", grant: "Yes, and calls like it…" },
  /** What to type for each. The first is shown as its key. */
  names: { reason: ["r", "reason", "because"], edit: ["e", "edit"], grant: ["g", "grant"] },
  /** Starts a no that has its reason on the same line. */
  because: /^(?:no?\s*:|no?,?\s+because\s)/i,
  noBecause: (reason: string) => `No, because: ${reason}`,
  why: "Why not? The model will read this.",
  scope: (scope: string) => `This also approves ${scope}. For how long?`,
  hour: "Yes, for an hour",
  conversation: "Yes, for this conversation",
  which: "What do you want to edit?",
  json: "All arguments, as JSON",
  undo: "Undo my edits",
  editing: (name: string) => `Edit ${name}`,
  editingJson: "Edit the arguments, as JSON",
  notJson: (why: string) => `That is not valid JSON: ${why}`,
  notNumber: "Type a number, such as 12 or 0.5.",
  unchanged: "Nothing is changed, so this is still the call that was asked for.",
  edited: "Edited",
  editedTitle: (summary: string) => `Edited: ${summary}`,
  restarts: "An edit makes this another call, so its approvals start again.",
  runEdited: "Approve this edited call?",
};

export const wayWording: Wording<typeof en> = {
  en,
  fr: {
    labels: { reason: "Non, parce que…", edit: "Modifier d'abord…", grant: "Oui, et les appels semblables…" },
    names: { reason: ["r", "raison"], edit: ["m", "modifier", "e", "edit"], grant: ["a", "autoriser", "g", "grant"] },
    because: /^(?:(?:no?|non)\s*:|(?:no?|non),?\s+(?:because|parce que|car)\s)/i,
    noBecause: (reason) => `Non, parce que : ${reason}`,
    why: "Pourquoi ? Le modèle lira votre réponse.",
    scope: (scope) => `Cela approuve aussi ${scope}. Pour combien de temps ?`,
    hour: "Oui, pour une heure",
    conversation: "Oui, pour cette conversation",
    which: "Que voulez-vous modifier ?",
    json: "Tous les arguments, en JSON",
    undo: "Annuler mes modifications",
    editing: (name) => `Modifiez ${name}`,
    editingJson: "Modifiez les arguments, en JSON",
    notJson: (why) => `Ce n'est pas du JSON valide : ${why}`,
    notNumber: "Tapez un nombre, comme 12 ou 0.5.",
    unchanged: "Rien n'a changé : c'est toujours l'appel demandé.",
    edited: "Modifié",
    editedTitle: (summary) => `Modifié : ${summary}`,
    restarts: "Une modification en fait un autre appel : ses approbations repartent de zéro.",
    runEdited: "Approuver cet appel modifié ?",
  },
};
