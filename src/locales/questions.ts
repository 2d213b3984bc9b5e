import type { Wording } from "../common/locale.ts";

const en = {
  between: (min: number, max: number) => (min === max ? `exactly ${min}` : `${min} to ${max}`),
  atLeast: (min: number) => `at least ${min}`,
  atMost: (max: number) => `at most ${max}`,
  choose: (range: string) => `Choose ${range}.`,
  characters: (range: string) => `${range} characters`,
  matching: (pattern: string) => `matching ${pattern}`,
  preset: (value: string) => `default: ${value}`,
  required: "required",
  optional: "optional",
  secret: "secret, not recorded",
  types: { string: "text", number: "number", integer: "whole number", boolean: "yes or no", enum: "one of" },
};

export const questionWording: Wording<typeof en> = {
  en,
  fr: {
    between: (min, max) => (min === max ? `exactement ${min}` : `de ${min} à ${max}`),
    atLeast: (min) => `au moins ${min}`,
    atMost: (max) => `au plus ${max}`,
    choose: (range) => `Choisissez-en ${range}.`,
    characters: (range) => `${range} caractères`,
    matching: (pattern) => `de la forme ${pattern}`,
    preset: (value) => `par défaut : ${value}`,
    required: "obligatoire",
    optional: "facultatif",
    secret: "secret, non enregistré",
    types: { string: "texte", number: "nombre", integer: "nombre entier", boolean: "oui ou non", enum: "au choix" },
  },
};
