import type { Wording } from "../common/locale.ts";

const en = {
  call: (tool: string) => `Tool call: ${tool}`,
  run: (what: string) => `Run ${what}`,
  edit: (path: string) => `Edit ${path}`,
  write: (path: string) => `Write ${path}`,
  remove: (path: string) => `Delete ${path}`,
  changeFiles: (count: number) => `Change ${count} files:`,
  tool: "Tool",
  folder: "Folder",
  file: "File",
  deletedFile: "Delete",
  movedTo: "Move to",
  content: "Content",
  empty: "empty",
  arguments: "Arguments",
  none: "none",
};

export const callWording: Wording<typeof en> = {
  en,
  fr: {
    call: (tool) => `Appel d'outil : ${tool}`,
    run: (what) => `Exécuter ${what}`,
    edit: (path) => `Modifier ${path}`,
    write: (path) => `Écrire ${path}`,
    remove: (path) => `Supprimer ${path}`,
    changeFiles: (count) => `Modifier ${count} fichiers :`,
    tool: "Outil",
    folder: "Dossier",
    file: "Fichier",
    deletedFile: "Supprimer",
    movedTo: "Déplacer vers",
    content: "Contenu",
    empty: "vide",
    arguments: "Arguments",
    none: "aucun",
  },
};
