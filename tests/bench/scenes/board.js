// The whiteboard's document: frames that clip flow charts, sticky notes and sketches, and what a user is doing to it.
import { HEIGHT, seeded, TAU, WIDTH, zoomAt } from "../stage.js";
import { box, disc, label } from "./marks.js";
import { makePlacer } from "./type.js";

const [COLUMNS, ROWS] = [8, 6];
export const FRAME = { width: 760, height: 480, radius: 16 };
const [STEP_X, STEP_Y] = [820, 570];
export const [LEAST_ZOOM, MOST_ZOOM] = [0.4, 1.6];
const [CARD_WIDTH, CARD_HEIGHT] = [132, 54];
const [INK, FAINT, DARK, SELECTED] = [0xececf4, 0x9a9ab0, 0x26221c, 0x5aa2ff];
const ACCENTS = [0x6c8cff, 0x4fd1a5, 0xeba48b, 0xc792ea];
const CARD_FILLS = [0x2b3358, 0x1f443f, 0x4a3638, 0x3d3152];
const PAPERS = [0xffe08a, 0xffb3c1, 0xa8e6cf, 0xaed4ff];
const VERBS = "Check Send Review Merge Store Parse Sign Route Index Notify Retry Export".split(" ");
const NOUNS = "order invoice draft ticket report upload account refund quote backup".split(" ");
const TEAMS = "Billing Search Mobile Support Growth Platform Design Security".split(" ");
const TOPICS = ["flow", "retrospective", "pipeline", "ideas"];
const REMARKS = [
  "before Friday",
  "takes too long",
  "needs an owner",
  "went well!",
  "ask legal first",
  "can we skip it?",
];

const pick = (random, list) => list[Math.floor(random(0, list.length))];

/** A curve from the right of one card to the left of another, and its head. */
function arrow(from, to, color = FAINT) {
  const [x0, y0, x1, y1] = [from.x + CARD_WIDTH, from.y + CARD_HEIGHT / 2, to.x - 2, to.y + CARD_HEIGHT / 2];
  return [
    { kind: "curve", points: [x0, y0, x0 + 34, y0, x1 - 42, y1, x1 - 8, y1], color, lineWidth: 2 },
    { kind: "polygon", points: [x1, y1, x1 - 10, y1 + 5, x1 - 10, y1 - 5], color },
  ];
}

function card({ x, y, hue, title, detail }, centred) {
  return [
    box(x, y, CARD_WIDTH, CARD_HEIGHT, 10, CARD_FILLS[hue]),
    box(x, y, CARD_WIDTH, CARD_HEIGHT, 10, ACCENTS[hue], { lineWidth: 1.5 }),
    centred(title, x + CARD_WIDTH / 2, y + 24, 14, INK),
    centred(detail, x + CARD_WIDTH / 2, y + 42, 11, FAINT),
  ];
}

/** Four columns of cards, and a fifth that the frame cuts. */
function flowChart(random, centred) {
  const columns = Array.from({ length: 5 }, (_, column) => {
    const count = Math.floor(random(3, 6));
    return Array.from({ length: count }, (_, row) => ({
      x: 190 * column - 60,
      y: Math.round(((row + 0.5) * FRAME.height) / count - CARD_HEIGHT / 2 + random(-12, 12)),
      hue: column % ACCENTS.length,
      title: `${pick(random, VERBS)} ${pick(random, NOUNS)}`,
      detail: `${pick(random, TEAMS)}, ${Math.floor(random(2, 30))} days`,
    }));
  });
  const arrows = columns.slice(1).flatMap((cards, column) => {
    const sources = columns[column];
    const count = Math.max(cards.length, sources.length);
    const nth = (list, i) => list[Math.floor(((i + 0.5) * list.length) / count)];
    return Array.from({ length: count }, (_, i) => arrow(nth(sources, i), nth(cards, i))).flat();
  });
  return { cards: columns, marks: [...arrows, ...columns.flat().flatMap((data) => card(data, centred))] };
}

/** A pen's line: twice round a point, never quite the same. */
function scribble(random, x, y) {
  const phase = random(0, TAU);
  const points = Array.from({ length: 80 }, (_, i) => {
    const [angle, radius] = [phase + i / 7, 72 + i / 9 + 2 * Math.sin(i / 3)];
    return [x + radius * Math.cos(angle), y + 0.88 * radius * Math.sin(angle)];
  });
  return { kind: "polyline", points: points.flat(), color: 0xff6b7a, lineWidth: 3 };
}

/** Rows of notes with votes, which run over the frame's edges. */
function stickyNotes(random) {
  const marks = [];
  for (let i = 0; i < 24; i++) {
    if (random() < 0.15) continue;
    const [x, y] = [
      Math.round(22 + 132 * (i % 6) + random(-6, 6)),
      Math.round(22 + 124 * Math.floor(i / 6) + random(-6, 6)),
    ];
    marks.push(
      box(x + 2, y + 4, 112, 102, 6, 0x000000, { alpha: 0.35 }),
      box(x, y, 112, 102, 6, PAPERS[(i % 6) % PAPERS.length]),
      label(`${pick(random, VERBS)} the`, x + 10, y + 24, 14, DARK),
      label(pick(random, NOUNS), x + 10, y + 42, 14, DARK),
      label(pick(random, REMARKS), x + 10, y + 62, 11, DARK),
    );
    for (let vote = Math.floor(random(0, 4)); vote > 0; vote--)
      marks.push(disc(x + 112 - 15 * vote, y + 87, 5, 0xd9485f));
    if (random() < 0.1) marks.push(scribble(random, x + 56, y + 51));
  }
  return { marks };
}

/** A card being dragged, with its arrows, its selection and the pointer. */
function dragged(frame, time, centred) {
  const [from, to] = [frame.cards[1][1], frame.cards[3][1]].map(({ x, y }) => ({ x: frame.x + x, y: frame.y + y }));
  const [x, y] = [frame.x + 320 + 14 * Math.cos(3 * TAU * time), frame.y + 210 + 150 * Math.sin(2 * TAU * time)];
  const [left, top, width, height] = [x - 6, y - 6, CARD_WIDTH + 12, CARD_HEIGHT + 12];
  const [tipX, tipY] = [x + CARD_WIDTH - 14, y + CARD_HEIGHT - 10];
  return [
    ...arrow(from, { x, y }, SELECTED),
    ...arrow({ x, y }, to, SELECTED),
    ...card({ x, y, hue: 0, title: "Approve order", detail: `at ${Math.round(x)}, ${Math.round(y)}` }, centred),
    box(left, top, width, height, 2, SELECTED, { lineWidth: 1.5 }),
    ...[0, 1, 2, 3].map((i) => box(left + (i & 1) * width - 4, top + (i >> 1) * height - 4, 8, 8, 2, INK)),
    {
      kind: "polygon",
      points: [tipX, tipY, tipX + 18, tipY + 8, tipX + 10, tipY + 11, tipX + 7, tipY + 19],
      color: 0xffc46b,
    },
    box(tipX + 16, tipY + 18, 40, 20, 6, 0xffc46b),
    label("You", tipX + 26, tipY + 32, 11, DARK),
  ];
}

/** A frame's marks are in its own space: `around` it, and `inside` its clip. The `live` marks are in the world's. */
export function makeBoard() {
  const random = seeded(11);
  const place = makePlacer(100);
  const centred = (text, x, y, size, color) => label(text, x - (place(text).at(-1) * size) / 200, y, size, color);
  const frames = Array.from({ length: COLUMNS * ROWS }, (_, index) => {
    const [column, row] = [index % COLUMNS, Math.floor(index / COLUMNS)];
    const topic = (column + 3 * row) % TOPICS.length;
    const { cards, marks } = topic === 1 ? stickyNotes(random) : flowChart(random, centred);
    const around = [
      box(0, 0, FRAME.width, FRAME.height, FRAME.radius, 0x1e1e2b),
      box(-1, -1, FRAME.width + 2, FRAME.height + 2, FRAME.radius + 1, 0x3c3c54, { lineWidth: 2 }),
      label(`${pick(random, TEAMS)} ${TOPICS[topic]}`, 8, -16, 24, INK),
    ];
    return { x: column * STEP_X, y: row * STEP_Y, cards, around, inside: marks, inView: false };
  });
  const edited = frames[2 * COLUMNS + 4];
  const live = dragged(edited, 0, centred);
  const camera = { x: 0, y: 0, zoom: 1 };

  function advance(time) {
    camera.zoom = zoomAt(time, MOST_ZOOM, LEAST_ZOOM);
    camera.x = edited.x + FRAME.width / 2 - 300 * Math.sin(TAU * time);
    camera.y = edited.y + FRAME.height / 2 + 150 * (1 - Math.cos(TAU * time));
    for (const [i, mark] of dragged(edited, time, centred).entries()) Object.assign(live[i], mark);
    for (const frame of frames) {
      const [dx, dy] = [frame.x + FRAME.width / 2 - camera.x, frame.y + FRAME.height / 2 - 20 - camera.y];
      const [reachX, reachY] = [WIDTH / camera.zoom + FRAME.width + 4, HEIGHT / camera.zoom + FRAME.height + 44];
      frame.inView = 2 * Math.abs(dx) < reachX && 2 * Math.abs(dy) < reachY;
    }
  }
  return { frames, live, camera, advance };
}
