import type { Wording } from "../common/locale.ts";

const en = {
  submit: "Continue",
  cancel: "Cancel",
  decline: "Decline",
  review: "Review",
  back: "Back",
  check: "Check your answers",
  addNote: "Add a note",
  note: "Note",
  optional: "optional",
  filter: "Filter",
  weak: "Needs attention",
  chooseOne: "Choose an answer.",
  typeOne: "Type an answer.",
  multiline: "Ctrl+Enter to continue",
  none: "None",
  cancelled: "Cancelled",
  retired: "No longer waiting here",
  shown: (count: number, total: number): string => `${count} of ${total} shown`,
  selected: (count: number): string => `${count} selected`,
  range: (min: number, max: number): string => `Choose ${min === max ? min : `${min} to ${max}`}`,
};

export type DomWords = typeof en;

export const domWording: Wording<DomWords> = {
  en,
  fr: {
    submit: "Continuer",
    cancel: "Annuler",
    decline: "Refuser",
    review: "Vérifier",
    back: "Retour",
    check: "Vérifiez vos réponses",
    addNote: "Ajouter une note",
    note: "Note",
    optional: "facultatif",
    filter: "Filtrer",
    weak: "À surveiller",
    chooseOne: "Choisissez une réponse.",
    typeOne: "Saisissez une réponse.",
    multiline: "Ctrl+Entrée pour continuer",
    none: "Aucun",
    cancelled: "Annulé",
    retired: "N'est plus en attente ici",
    shown: (count, total) => `${count} sur ${total}`,
    selected: (count) => `Sélection : ${count}`,
    range: (min, max) => `Choisissez-en ${min === max ? min : `de ${min} à ${max}`}`,
  },
};
