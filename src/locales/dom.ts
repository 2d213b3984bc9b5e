import type { Wording } from "../common/locale.ts";

/** The kinds of character that a pattern can be said in. */
export type Characters = "digit" | "lower" | "upper" | "word" | "space" | "visible" | "any";

const en = {
  submit: "Continue",
  cancel: "Cancel",
  approve: "Approve",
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
  multiline: "Ctrl+Enter to continue",
  none: "None",
  secret: "secret, not recorded",
  typed: (text: string): string => `Typed: ${text}`,
  ended: {
    sent: "Sent",
    confirmed: "✓ Confirmed",
    answered: "Answered",
    edited: "Edited",
    counted: "Waiting for others",
    expired: "✕ Expired",
    withdrawn: "Withdrawn",
    declined: "✕ Declined",
    cancelled: "Cancelled",
    refused: "✕ Not accepted",
    back: "Went back",
    open: "Left pending",
    closed: "No longer waiting here",
  },
  elsewhere: (by: string | undefined): string => `Answered elsewhere${by ? `, by ${by}` : ""}.`,
  stillOpen: "Too many replies were refused, so this is left pending.",
  noted: (note: string): string => `Note: ${note}`,
  format: (format: string): string => `Format: ${format}`,
  wrongLength: (limits: string, length: number): string => `This must be ${limits}. It has ${length}.`,
  wrongFormat: (format: string | undefined): string =>
    `This is not in the expected format${format ? `: ${format}` : ""}.`,
  pattern: {
    /** One, and several. */
    characters: {
      digit: ["digit", "digits"],
      lower: ["lower-case letter", "lower-case letters"],
      upper: ["capital letter", "capital letters"],
      word: ["letter, digit or “_”", "letters, digits or “_”"],
      space: ["space", "spaces"],
      visible: ["character other than a space", "characters other than spaces"],
      any: ["character", "characters"],
    } as Record<Characters, [string, string]>,
    or: " or ",
    next: ", then ",
    quoted: (text: string): string => `“${text}”`,
    repeated(what: string, min: number, max: number): string {
      if (min === max) return `${min} ${what}`;
      if (max === Infinity) return min === 0 ? `any number of ${what}` : `${min} or more ${what}`;
      return max === 1 ? `an optional ${what}` : `${min} to ${max} ${what}`;
    },
    placed: (what: string, starts: boolean, ends: boolean): string =>
      (starts ? (ends ? "" : "starts with ") : ends ? "ends with " : "contains ") + what,
  },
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
    approve: "Approuver",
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
    multiline: "Ctrl+Entrée pour continuer",
    none: "Aucun",
    secret: "secret, non enregistré",
    typed: (text) => `Saisi : ${text}`,
    ended: {
      sent: "Envoyé",
      confirmed: "✓ Confirmé",
      answered: "Répondu",
      edited: "Modifié",
      counted: "En attente des autres",
      expired: "✕ Expiré",
      withdrawn: "Retiré",
      declined: "✕ Refusé",
      cancelled: "Annulé",
      refused: "✕ Non accepté",
      back: "Retour en arrière",
      open: "Laissé en attente",
      closed: "N'est plus en attente ici",
    },
    elsewhere: (by) => `Réponse donnée ailleurs${by ? `, par ${by}` : ""}.`,
    stillOpen: "Trop de réponses ont été rejetées : la demande reste en attente.",
    noted: (note) => `Note : ${note}`,
    format: (format) => `Format : ${format}`,
    wrongLength: (limits, length) => `Il faut ${limits}. Il y en a ${length}.`,
    wrongFormat: (format) => `Ce n'est pas le format attendu${format ? ` : ${format}` : ""}.`,
    pattern: {
      characters: {
        digit: ["chiffre", "chiffres"],
        lower: ["minuscule", "minuscules"],
        upper: ["majuscule", "majuscules"],
        word: ["lettre, chiffre ou « _ »", "lettres, chiffres ou « _ »"],
        space: ["espace", "espaces"],
        visible: ["caractère autre qu'une espace", "caractères autres que des espaces"],
        any: ["caractère", "caractères"],
      },
      or: " ou ",
      next: ", puis ",
      quoted: (text) => `«\u00a0${text}\u00a0»`,
      repeated(what, min, max) {
        if (min === max) return `${min} ${what}`;
        if (max === Infinity)
          return min === 0
            ? `0 ou plusieurs ${what}`
            : min === 1
              ? `1 ou plusieurs ${what}`
              : `au moins ${min} ${what}`;
        return max === 1 ? `0 ou 1 ${what}` : `${min} à ${max} ${what}`;
      },
      placed: (what, starts, ends) =>
        (starts ? (ends ? "" : "commence par ") : ends ? "finit par " : "contient ") + what,
    },
    shown: (count, total) => `${count} sur ${total}`,
    selected: (count) => `Sélection : ${count}`,
    range: (min, max) => `Choisissez-en ${min === max ? min : `de ${min} à ${max}`}`,
  },
};
