import type { Wording } from "../common/locale.ts";

const en = {
  yes: "Yes",
  no: "No",
  answer: "Your answer",
  recommended: "Recommended",
  instead: "Fill this in to answer in your own words, in place of an option.",
  note: "Note (optional)",
  reason: "Reason, if you refuse (the model reads it)",
  refuse: "Refuse this call",
  edit: "Other arguments (optional)",
  editHint: (now: string) => `To approve it with other arguments, write them all as a JSON object. Now: ${now}`,
  grant: "Approve calls like it (optional)",
  grantHint: (scope: string) => `With a yes, this also approves ${scope}.`,
  grants: { once: "No, only this call", "1h": "For an hour", conversation: "For this conversation" },
  takeDefault: "Take the default",
  leaveEmpty: "Leave it empty",
  leaveFields: "Leave every field as it is",
  preset: (value: string) => `Default: ${value}`,
  waiting:
    "This is waiting for a person, who answers outside this conversation. Nothing is approved, and a reply in the " +
    "chat does not count. Tell the user so. Once they have answered, make the same call again.",
  request: (ref: string) => `The request is ${ref}.`,
  page: (url: string) => `Give the user this address, where it is answered: ${url}`,
  print: "The user may not have seen this box. Print it in your reply exactly as it is, in a code block.",
  secret: "This needs a secret, and a secret is never asked for through an MCP client. It cannot go ahead.",
  anonymous:
    "Nobody answered, so do not go ahead. The request cannot wait, because this server cannot tell its clients apart " +
    "and the answer could reach someone else. Tell the user: they can answer in a form when the call is made again, " +
    "or the server's owner can add sign-in or holdpoint's `caller` option.",
  blocked: "The person refused, so do not go ahead.",
  cancelled: "The person chose not to answer, so do not go ahead.",
};

export const mcpWording: Wording<typeof en> = {
  en,
  fr: {
    yes: "Oui",
    no: "Non",
    answer: "Votre réponse",
    recommended: "Recommandé",
    instead: "À remplir pour répondre librement, à la place d'une option.",
    note: "Note (facultative)",
    reason: "Motif, en cas de refus (le modèle le lit)",
    refuse: "Refuser cet appel",
    edit: "Autres arguments (facultatif)",
    editHint: (now) =>
      `Pour l'approuver avec d'autres arguments, écrivez-les tous dans un objet JSON. Actuels : ${now}`,
    grant: "Approuver les appels semblables (facultatif)",
    grantHint: (scope) => `Avec un oui, ceci approuve aussi ${scope}.`,
    grants: { once: "Non, cet appel seulement", "1h": "Pour une heure", conversation: "Pour cette conversation" },
    takeDefault: "Prendre la valeur par défaut",
    leaveEmpty: "Laisser vide",
    leaveFields: "Laisser tous les champs tels quels",
    preset: (value) => `Par défaut : ${value}`,
    waiting:
      "Ceci attend une personne, qui répond hors de cette conversation. Rien n'est approuvé, et une réponse dans la " +
      "conversation ne compte pas. Dites-le à l'utilisateur. Quand il aura répondu, refaites le même appel.",
    request: (ref) => `La demande est ${ref}.`,
    page: (url) => `Donnez à l'utilisateur cette adresse, où l'on y répond : ${url}`,
    print: "L'utilisateur n'a peut-être pas vu ce cadre. Recopiez-le tel quel dans votre réponse, en bloc de code.",
    secret: "Il faut un secret, et un secret n'est jamais demandé par un client MCP. Impossible de continuer.",
    anonymous:
      "Personne n'a répondu : ne continuez pas. La demande ne peut pas attendre, car ce serveur ne distingue pas ses " +
      "clients et la réponse pourrait parvenir à un autre. Dites-le à l'utilisateur : il peut répondre dans un " +
      "formulaire lors d'un nouvel appel, ou le responsable du serveur peut ajouter une authentification ou l'option " +
      "`caller` de holdpoint.",
    blocked: "La personne a refusé : ne continuez pas.",
    cancelled: "La personne a choisi de ne pas répondre : ne continuez pas.",
  },
};
