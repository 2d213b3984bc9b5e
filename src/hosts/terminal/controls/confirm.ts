import { menuWording } from "../../../locales/menu.ts";
import { terminalWording } from "../../../locales/terminal.ts";
import { rowsOf } from "./control.ts";
import { echoLine } from "./editor-lines.ts";
import type { Draw } from "./keyed.ts";
import { optionLines, radio } from "./option-lines.ts";

export const drawConfirm: Draw = ({ cursor, way, editor }, look) => {
  const { keys } = terminalWording[look.locale];
  const { yes, no, yesNo } = menuWording[look.locale];
  const sides = [yes, no].map((label, row) =>
    optionLines(radio(row === cursor, look), { label }, row === cursor, look).join(""),
  );
  return {
    status: echoLine(editor, Math.max(cursor, way), look),
    rows: rowsOf([[sides.join(` ${look.paint("dim", "/")} `)]]),
    focus: 0,
    hints: [yesNo.join("/"), `${look.glyphs.leftRight} ${keys.move}`, keys.confirm],
  };
};
