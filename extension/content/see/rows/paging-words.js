// What a control that leads to more rows is called, for pages whose structure does not tell.

import { fold } from "../../base/text.js";

const NEXT_WORDS = `next, older, suivant, suivante, suivants, nächste, nächster, weiter, vor, ältere, siguiente,
  siguientes, successivo, successiva, avanti, próxima, próximo, seguinte, volgende, nästa, neste, næste, seuraava,
  następna, następny, dalej, další, ďalšia, következő, următoarea, următor, sonraki, επόμενη, επόμενο, далее, дальше,
  следующая, вперёд, наступна, далі, التالي, التالية, הבא, بعدی, अगला, berikutnya, selanjutnya, tiếp, ถัดไป, 下一页, 下一頁,
  下页, 次へ, 次, 次のページ, 次のページへ, 다음, 다음 페이지`;
const MORE_WORDS = `more, older, plus, davantage, suite, mehr, weitere, más, altri, altro, più, mais, meer, fler, mer,
  flere, mere, lisää, więcej, více, další, viac, több, továbbiak, mai multe, mai mult, daha fazla, περισσότερα, ещё,
  больше, більше, ще, المزيد, עוד, بیشتر, और, lebih banyak, lainnya, thêm`;
const SHOWING_WORDS = `load, show, see, view, voir, afficher, charger, laden, anzeigen, zeigen, cargar, ver, mostrar,
  carica, mostra, vedi, carregar, toon, laad, tonen, visa, ladda, vis, last, indlæs, näytä, lataa, pokaż, wczytaj,
  załaduj, zobacz, načíst, zobrazit, načítať, mutass, betöltése, încarcă, arată, vezi, göster, yükle, δείτε, φόρτωση,
  показать, загрузить, показати, завантажити, عرض, تحميل, הצג, טען, نمایش, देखें, दिखाएं, muat, tampilkan, lihat, xem, tải`;
const ROW_WORDS = `go, to, the, page, results, items, posts, entries, rows, de, la, résultats, seite, ergebnisse,
  einträge, página, resultados, risultati, sida, side, sivu, strona, strana, oldal, sayfa, страница, сторінка, الصفحة`;
/** Whole labels, in scripts without spaces. */
const MORE_LABELS = `更多, 加载更多, 載入更多, 查看更多, 显示更多, 顯示更多, もっと見る, もっとみる, さらに表示, さらに読み込む,
  もっと読み込む, 더보기, 더 보기, ดูเพิ่มเติม, โหลดเพิ่มเติม`;

/** Made on first use, since few pages are ever paged through. @type {Map<string, RegExp>} */
const pagingPatterns = new Map();

/** @param {string} words */
function anyOf(words) {
  const pattern =
    pagingPatterns.get(words) ?? new RegExp(`(?:^| )(?:${fold(words).replace(/,\s*/g, "|")})(?= |$)`, "gu");
  pagingPatterns.set(words, pattern);
  return pattern;
}

/** @param {string} label */
function bareLabel(label) {
  return fold(label)
    .replace(/[^\p{L}\p{M}]+/gu, " ")
    .trim();
}

/**
 * "Next", "Next page" and "Older posts" do, and "Next step" does not.
 * @param {string} label
 */
export function saysNext(label) {
  const bare = bareLabel(label);
  return (
    bare.search(anyOf(NEXT_WORDS)) >= 0 && !bare.replace(anyOf(NEXT_WORDS), "").replace(anyOf(ROW_WORDS), "").trim()
  );
}

/**
 * "Load 20 more orders" and "More results" do, and "Buy more" does not.
 * @param {string} label
 */
export function saysMore(label) {
  const bare = bareLabel(label);
  if (bare.match(anyOf(MORE_LABELS))?.[0] === bare) return true;
  if (bare.search(anyOf(MORE_WORDS)) < 0 || bare.split(" ").length > 5) return false;
  return (
    bare.search(anyOf(SHOWING_WORDS)) >= 0 || !bare.replace(anyOf(MORE_WORDS), "").replace(anyOf(ROW_WORDS), "").trim()
  );
}
