// Wrapped text in many scripts. A caret steps through each string in the order that it is read.
import { amber, cards, coral, cream, sky, teal, violet } from "./style.js";

const packageUrl = (path) => new URL(`../../node_modules/${path}`, import.meta.url);
const FONTS = [
  "@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf",
  "@fontsource/noto-sans-arabic/files/noto-sans-arabic-arabic-400-normal.woff2",
  "@fontsource/noto-sans/files/noto-sans-devanagari-400-normal.woff2",
].map(packageUrl);

/** A greeting, and a sentence that mostly says that these words wrap by themselves. */
const SAMPLES = {
  Vietnamese: ["Xin chào", "Những dòng chữ này tự động xuống dòng ở đúng chỗ.".normalize("NFD")],
  Greek: ["Γειά σου", "Αυτές οι λέξεις αλλάζουν γραμμή μόνες τους."],
  Ukrainian: ["Привіт", "Ці слова самі переносяться на новий рядок."],
  Arabic: ["مرحبًا", "تنتقل هذه الكلمات إلى السطر التالي من تلقاء نفسها."],
  Hebrew: ["שלום", "המילים האלה עוברות לשורה הבאה בעצמן."],
  Hindi: ["नमस्ते", "ये शब्द अपने आप अगली पंक्ति में चले जाते हैं।"],
  Chinese: ["你好", "这些文字会自动换行，标点不会出现在行首。"],
  Japanese: ["こんにちは", "この文章は、自動的に次の行へ折り返されます。"],
  Korean: ["안녕하세요", "이 글은 자동으로 다음 줄로 넘어갑니다."],
  Emoji: ["👋🌍🎉", "A pilot 👩‍✈️, a flag 🇧🇷 and a thumb 👍🏽 each stay whole."],
  "Both directions": ["abc אבג 123", "The word سلام (peace) runs from right to left."],
  Accents: ["q́ x̣̂ v̈̄", "Marks stack on any letter, by the font’s own anchors."],
};
const COLORS = [amber, teal, coral, sky, violet];
const BODY_Y = 4;

export const zoomRange = [0.5, 100];

export default async function createScene(draw) {
  const font = await Promise.all(FONTS.map((url) => draw.loadFont(url)));

  function drawCaret(text, time) {
    const caret = draw.measureText(text).caret(Math.floor(5 * time + 9) % (text.length + 1));
    draw.fillRect(caret.x - 0.75, BODY_Y + caret.y + 2, 1.5, caret.height - 4);
  }

  return ({ time }) =>
    cards(draw, Object.keys(SAMPLES), 290, 200, (name, index) => {
      const [greeting, sentence] = SAMPLES[name];
      Object.assign(draw, { font, fontSize: 38, color: COLORS[index % COLORS.length] });
      draw.text(greeting, 0, -36);
      Object.assign(draw, { fontSize: 16, color: cream, textBaseline: "top", wrapWidth: 236, lineHeight: 1.5 });
      draw.text(sentence, 0, BODY_Y);
      draw.color = COLORS[index % COLORS.length];
      drawCaret(sentence, time);
    });
}
