import { HEIGHT, seeded, TAU, WIDTH } from "../stage.js";
import * as type from "./type.js";

const COUNT = 200;
const SIZE = 64;
const TEXTS = "Summit ridge valley Glacier fjord delta Basin cliff dune Mesa gorge tarn".split(" ");

export default {
  title: "200 rotating words of 64 px",
  blockSize: 16,
  async load() {
    const fontBytes = await type.loadInter();
    const random = seeded(7);
    const place = type.makePlacer(SIZE);
    const words = Array.from({ length: COUNT }, (_, i) => {
      const text = TEXTS[i % TEXTS.length];
      // `left` is where the word starts, from the point that it turns about.
      return { text, left: -place(text).at(-1) / 2, x: random(0, WIDTH), y: random(0, HEIGHT), start: random(0, TAU) };
    });
    function advance(time) {
      words.forEach((word, i) => {
        word.angle = word.start + (i % 2 ? TAU : -TAU) * time;
      });
    }
    return { words, fontBytes, advance };
  },
  versions: {
    async isoline({ draw }, { words, fontBytes }) {
      await type.useInter(draw, fontBytes, SIZE);
      return () => {
        for (const { text, left, x, y, angle } of words) {
          draw.push();
          draw.translate(x, y);
          draw.rotate(angle);
          draw.text(text, left, 0);
          draw.pop();
        }
      };
    },
    // One atlas, so one draw call. Turned glyphs are resampled from it, and with one pixel to the unit they blur.
    "pixi/no-msaa"({ PIXI, world }, { words }) {
      const { style, baseline } = type.installBitmapFont(PIXI, SIZE, [...new Set(TEXTS.join(""))].join(""), 2);
      const objects = words.map(({ text, left, x, y }) =>
        world.addChild(new PIXI.BitmapText({ text, style, x, y, pivot: { x: -left, y: baseline } })),
      );
      return () => {
        for (let i = 0; i < COUNT; i++) objects[i].rotation = words[i].angle;
      };
    },
    canvaskit({ CK, skia, makePaint }, { words, fontBytes }) {
      const font = type.makeSkiaFont(CK, fontBytes, SIZE);
      const paint = makePaint(type.TEXT_COLOR);
      const blobs = words.map(({ text }) => CK.TextBlob.MakeFromText(text, font));
      return () => {
        for (let i = 0; i < COUNT; i++) {
          const { left, x, y, angle } = words[i];
          skia.save();
          skia.rotate((360 * angle) / TAU, x, y);
          skia.drawTextBlob(blobs[i], x + left, y, paint);
          skia.restore();
        }
      };
    },
    ...type.canvas2dVersions(SIZE, (context, { words }) => {
      for (const { text, left, x, y, angle } of words) {
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        context.setTransform(cos, sin, -sin, cos, x, y);
        context.fillText(text, left, 0);
      }
    }),
  },
};
