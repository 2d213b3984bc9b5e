const WORDS = {
  ASCII:
    "move the sessions out of cache and into database so that a restart signs nobody off then check each index before release",
  French:
    "déplacer les sessions du cache vers la base afin qu’un redémarrage ne déconnecte personne puis vérifier chaque étape à côté",
  "emoji and CJK":
    "会话 迁移到 数据库 🚀 再起動しても ✅ ログアウト しない 👩‍💻 배포 전에 ⚠️ 索引を 確認 🇯🇵 发布 👍🏽 API v2",
};

export const CORPORA = Object.keys(WORDS);

/** A validation breakpoint of about 30 lines, whose every text depends on `seed`. */
export function specOf(corpus, seed) {
  const words = WORDS[corpus].split(" ");
  let state = seed + 1;
  const word = () => {
    state = (state * 48271) % 0x7fffffff;
    return words[state % words.length];
  };
  const text = (count) => `${Array.from({ length: count }, word).join(" ")} ${seed}`;
  const spec = {
    type: "validation",
    title: text(4),
    data: {
      context: text(22),
      item_to_validate: {
        objectif: text(7),
        contexte: text(14),
        contraintes: text(6),
        success_criteria: text(12),
      },
    },
    suggestions: [
      { pattern: "tests", priority: "P2", text: text(5), action: text(2) },
      { pattern: "risk", priority: "P1", text: text(5), action: text(2) },
    ],
    ask: {
      question: text(6),
      header: "Review",
      options: [
        { label: `${text(1)} a (Recommended)`, description: text(4) },
        { label: `${text(1)} b`, description: text(5) },
        { label: `${text(1)} c`, description: text(5) },
      ],
    },
  };
  // As a caller's spec arrives: parsed from JSON.
  return JSON.parse(JSON.stringify(spec));
}
