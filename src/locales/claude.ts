import type { Wording } from "../common/locale.ts";

const en = {
  yes: "Yes",
  no: "No",
  question: "Question",
  recommended: "Recommended",
  other: "Other",
  otherQuestion: "What else?",
  grants: { "1h": "Yes, for an hour", conversation: "Yes, for this conversation" },
  alsoApproves: (scope: string) => `Also approves ${scope}.`,
  reasonHint: 'To refuse with a reason, type "no, " and the reason.',
  editHint: "To approve it with other arguments, type them all as a JSON object.",
  needsNames: "Only named people can answer this, so it is waiting for them elsewhere.",
  unasked: (tool: string) => `${tool} needs a permission that this application does not give.`,
  failed: (tool: string, why: string) => `This call to ${tool} was denied, as it could not be put to a person: ${why}`,
  repeated: (tool: string) => `This call to ${tool} was already allowed once, and is not allowed again.`,
  approved: "This call is approved.",
};

export const claudeWording: Wording<typeof en> = {
  en,
  fr: {
    yes: "Oui",
    no: "Non",
    question: "Question",
    recommended: "Recommandé",
    other: "Autre",
    otherQuestion: "Quoi d'autre ?",
    grants: { "1h": "Oui, pour une heure", conversation: "Oui, pour cette conversation" },
    alsoApproves: (scope) => `Approuve aussi ${scope}.`,
    reasonHint: "Pour refuser avec un motif, saisissez « non, » puis le motif.",
    editHint: "Pour l'approuver avec d'autres arguments, saisissez-les tous dans un objet JSON.",
    needsNames: "Seules des personnes nommées peuvent répondre : la demande les attend ailleurs.",
    unasked: (tool) => `${tool} demande une permission que cette application ne donne pas.`,
    failed: (tool, why) => `Cet appel à ${tool} est refusé, faute d'avoir pu être soumis à une personne : ${why}`,
    repeated: (tool) => `Cet appel à ${tool} a déjà été autorisé une fois, et ne l'est pas de nouveau.`,
    approved: "Cet appel est approuvé.",
  },
};
