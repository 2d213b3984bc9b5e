import type { Wording } from "../common/locale.ts";

/** Why a well-formed reply is not taken for a request with a hold or a tool call. */
const en = {
  nobody: () => "This needs a named person's answer. A reply with no name, or from a pipe, does not count.",
  excepted: (name: string) => `${name} may not answer this one. Someone else has to.`,
  unlisted: (name: string) => `${name} is not one of its approvers.`,
  groups: "A group counts only where people sign in.",
  counted: (name: string) => `${name} has already approved this. It needs someone else as well.`,
  noPhrase: (name: string) => `${name} did not type the phrase. Only those who did can confirm.`,
  secret: "This asks for a secret, which the inbox would store. Answer it where the agent runs.",
  onlyYes: "Only a yes can carry an edit or a grant.",
  editOrGrant: "An edit cannot carry a grant. Give one or the other.",
  noEdit: "This request cannot be edited. Say no, with a note that says what to change.",
  noGrant: "This request offers no grant. Answer it alone.",
  notArguments: "The edited arguments must be a JSON object.",
  badEdit: (why: string) => `The edited arguments do not fit the tool. ${why}`,
  late: {
    expired: "Your reply was not used. The deadline had passed.",
    withdrawn: "Your reply was not used. The request was withdrawn.",
  },
  scope: (tool: string) => `any call to ${tool} in this conversation`,
  commandScope: (tool: string, command: string) =>
    `\`${command}\` with any arguments, in ${tool}, in this conversation`,
  folderScope: (tool: string, folder: string) => `any call to ${tool} on a file in ${folder}, in this conversation`,
};

export const settlingWording: Wording<typeof en> = {
  en,
  fr: {
    nobody: () => "Il faut la réponse d'une personne nommée. Une réponse sans nom, ou venue d'un tube, ne compte pas.",
    excepted: (name) => `${name} ne peut pas répondre à cette demande. Il faut quelqu'un d'autre.`,
    unlisted: (name) => `${name} ne fait pas partie des approbateurs.`,
    groups: "Un groupe ne compte que là où l'on se connecte.",
    counted: (name) => `${name} a déjà approuvé. Il faut aussi quelqu'un d'autre.`,
    noPhrase: (name) => `${name} n'a pas saisi la phrase. Seules les personnes qui l'ont saisie peuvent confirmer.`,
    secret: "Cette demande porte sur un secret, que la boîte conserverait. Répondez là où tourne l'agent.",
    onlyYes: "Seul un oui peut porter une modification ou une autorisation.",
    editOrGrant: "Une modification ne peut pas porter d'autorisation. Donnez l'une ou l'autre.",
    noEdit: "Cette demande n'est pas modifiable. Répondez non, avec une note qui dit quoi changer.",
    noGrant: "Cette demande ne propose pas d'autorisation. Répondez-y seule.",
    notArguments: "Les arguments modifiés doivent former un objet JSON.",
    badEdit: (why) => `Les arguments modifiés ne conviennent pas à l'outil. ${why}`,
    late: {
      expired: "Votre réponse n'a pas été retenue : l'échéance était passée.",
      withdrawn: "Votre réponse n'a pas été retenue : la demande a été retirée.",
    },
    scope: (tool) => `tout appel à ${tool} dans cette conversation`,
    commandScope: (tool, command) => `\`${command}\` avec tout argument, dans ${tool}, dans cette conversation`,
    folderScope: (tool, folder) => `tout appel à ${tool} sur un fichier de ${folder}, dans cette conversation`,
  },
};
