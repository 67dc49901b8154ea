// A card is clipped to a rounded box, which its ground and a disc overflow. Inside it a second clip, a rounded inset
// or a star, crosses the card's edge and cuts a pane and a dot.
import { cssColor, HEIGHT, randomColor, seeded, TAU, WIDTH } from "../stage.js";

const [COLUMNS, ROWS] = [20, 15];
// As x, y, width, height and corner radius, in the card's own space.
const CARD = [0, 0, 58, 42, 10];
const INSET = [24, 14, 40, 22, 7];
const GROUND = [-3, -3, 64, 48];
const PANE = [18, 4, 48, 42];
const [DISC_RADIUS, DOT_RADIUS] = [18, 11];
const [DISC_Y, DOT_Y] = [8, 30];
const DOT_LEAD = 20;
const STAR = Array.from({ length: 10 }, (_, corner) => {
  const radius = corner % 2 ? 9 : 20;
  return [42 + radius * Math.sin((TAU * corner) / 10), 25 - radius * Math.cos((TAU * corner) / 10)];
});
const STAR_DATA = `M${STAR.join("L")}Z`;

function canvaskit({ CK, skia, makePaint }, { cards }) {
  const paints = cards.map(({ colors }) => colors.map((rgb) => makePaint(rgb)));
  const [card, inset] = [CARD, INSET].map(([x, y, w, h, r]) => CK.RRectXY(CK.XYWHRect(x, y, w, h), r, r));
  const [ground, pane] = [GROUND, PANE].map((box) => CK.XYWHRect(...box));
  const star = CK.Path.MakeFromSVGString(STAR_DATA);
  const { Intersect } = CK.ClipOp;
  return () => {
    cards.forEach(({ x, y, slide, hasStar }, index) => {
      const paint = paints[index];
      skia.save();
      skia.translate(x, y);
      skia.clipRRect(card, Intersect, true);
      skia.drawRect(ground, paint[0]);
      skia.drawCircle(slide, DISC_Y, DISC_RADIUS, paint[1]);
      if (hasStar) skia.clipPath(star, Intersect, true);
      else skia.clipRRect(inset, Intersect, true);
      skia.drawRect(pane, paint[2]);
      skia.drawCircle(DOT_LEAD + slide, DOT_Y, DOT_RADIUS, paint[3]);
      skia.restore();
    });
  };
}

function canvas2d({ context }, { cards }) {
  const styles = cards.map(({ colors }) => colors.map((rgb) => cssColor(rgb)));
  const [card, inset, star] = [new Path2D(), new Path2D(), new Path2D(STAR_DATA)];
  card.roundRect(...CARD);
  inset.roundRect(...INSET);
  function fillCircle(x, y, radius, style) {
    context.fillStyle = style;
    context.beginPath();
    context.arc(x, y, radius, 0, TAU);
    context.fill();
  }
  return () => {
    cards.forEach(({ x, y, slide, hasStar }, index) => {
      const style = styles[index];
      context.save();
      context.translate(x, y);
      context.clip(card);
      context.fillStyle = style[0];
      context.fillRect(...GROUND);
      fillCircle(slide, DISC_Y, DISC_RADIUS, style[1]);
      context.clip(hasStar ? star : inset);
      context.fillStyle = style[2];
      context.fillRect(...PANE);
      fillCircle(DOT_LEAD + slide, DOT_Y, DOT_RADIUS, style[3]);
      context.restore();
    });
  };
}

export default {
  title: "300 moving cards with nested rounded clips, a quarter with a path clip",
  load() {
    const random = seeded(3);
    const cards = Array.from({ length: COLUMNS * ROWS }, (_, index) => ({
      colors: Array.from({ length: 4 }, () => randomColor(random)),
      hasStar: index % 4 === 0,
      phase: random(0, TAU),
      x: 0,
      y: 0,
      slide: 0,
    }));
    function advance(time) {
      cards.forEach((card, index) => {
        const angle = TAU * time + card.phase;
        card.x = ((index % COLUMNS) * WIDTH) / COLUMNS + 3 + 2 * Math.cos(angle);
        card.y = (Math.floor(index / COLUMNS) * HEIGHT) / ROWS + 3 + 2 * Math.sin(angle);
        card.slide = 20 + 20 * Math.sin(angle);
      });
    }
    return { cards, advance };
  },
  versions: {
    isoline({ draw, Path }, { cards }) {
      const star = new Path(STAR_DATA);
      return () => {
        for (const { x, y, slide, hasStar, colors } of cards) {
          draw.push();
          draw.translate(x, y);
          draw.clipRect(...CARD);
          draw.color = colors[0];
          draw.fillRect(...GROUND);
          draw.color = colors[1];
          draw.fillCircle(slide, DISC_Y, DISC_RADIUS);
          if (hasStar) draw.clipPath(star);
          else draw.clipRect(...INSET);
          draw.color = colors[2];
          draw.fillRect(...PANE);
          draw.color = colors[3];
          draw.fillCircle(DOT_LEAD + slide, DOT_Y, DOT_RADIUS);
          draw.pop();
        }
      };
    },
    // A Graphics mask uses the stencil buffer, which MSAA antialiases. A sprite mask would cost a filter pass.
    pixi({ PIXI, world }, { cards }) {
      const graphics = () => new PIXI.Graphics();
      function addClipped(parent, mask, box, circle) {
        const container = parent.addChild(new PIXI.Container());
        container.addChild(mask.fill(), box, circle);
        container.mask = mask;
        return container;
      }
      const objects = cards.map(({ hasStar, colors }) => {
        const disc = graphics().circle(0, DISC_Y, DISC_RADIUS).fill(colors[1]);
        const dot = graphics().circle(DOT_LEAD, DOT_Y, DOT_RADIUS).fill(colors[3]);
        const [ground, pane] = [GROUND, PANE].map((box) => graphics().rect(...box));
        const [outer, inset] = [CARD, INSET].map((box) => graphics().roundRect(...box));
        const card = addClipped(world, outer, ground.fill(colors[0]), disc);
        addClipped(card, hasStar ? graphics().poly(STAR.flat()) : inset, pane.fill(colors[2]), dot);
        return { card, disc, dot };
      });
      return () => {
        cards.forEach(({ x, y, slide }, index) => {
          const { card, disc, dot } = objects[index];
          card.position.set(x, y);
          disc.x = dot.x = slide;
        });
      };
    },
    canvaskit,
    "canvaskit/msaa": canvaskit,
    canvas2d,
    "canvas2d/cpu": canvas2d,
  },
};
