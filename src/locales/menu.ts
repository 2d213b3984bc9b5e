import type { Wording } from "../common/locale.ts";

const en = { options: "Options", recommended: "Recommended", yes: "Yes", no: "No", yesNo: ["y", "n"], key: "Key" };

export const menuWording: Wording<typeof en> = {
  en,
  fr: { options: "Options", recommended: "Recommandé", yes: "Oui", no: "Non", yesNo: ["o", "n"], key: "Clé" },
};
