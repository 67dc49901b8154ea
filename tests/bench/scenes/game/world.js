// The game's state. It moves, culls and sorts for all renderers alike, outside the timed frame.
// The world is in pixels of art, each SCALE on screen. A sprite is { cell, x, y }, by its top-left corner.
import { HEIGHT, seeded, TAU, WIDTH } from "../../stage.js";
import { box, label } from "../marks.js";
import { Art, FIRE, FOREST, GRASS, LANTERN, MAGIC, SHORE, TILE } from "./art.js";

export const SCALE = 2;
export const SIDE = 128;
const [VIEW_WIDTH, VIEW_HEIGHT] = [WIDTH / SCALE, HEIGHT / SCALE];
const MIDDLE = (SIDE * TILE) / 2;
const [CREATURES, SPARKS, FIGHTS] = [2400, 3000, 24];
const MINIMAP = { x: WIDTH - 160, y: 32, size: 128 };
const [INK, FAINT, GOLD] = [0xf2f2f8, 0xa8b0c8, 0xffd870];

const snap = (value) => Math.round(SCALE * value) / SCALE;

/** The level of the ground, in tiles from the map's corner. */
function levelAt(x, y) {
  const height =
    Math.sin(x / 7 + 2 * Math.sin(y / 11)) +
    Math.sin(y / 6 + 1.5 * Math.sin(x / 9 + 1)) +
    0.4 * Math.sin((x + y) / 3.1);
  return Math.max(0, Math.min(FOREST, Math.round(3.2 + 1.15 * height)));
}

function plant(art, random) {
  const [tiles, props] = [[], []];
  for (let i = 0; i < SIDE * SIDE; i++) {
    const [column, row] = [i % SIDE, Math.floor(i / SIDE)];
    const corners = [0, 1, 2, 3].map((corner) => levelAt(column + (corner & 1), row + (corner >> 1)));
    tiles.push({ cell: art.tile(corners, Math.floor(random(0, 3))), x: column * TILE, y: row * TILE });
    const [level, chance] = [Math.min(...corners), random()];
    const add = (frames, more) =>
      props.push({
        frames,
        x: snap((column + random()) * TILE),
        y: snap((row + random()) * TILE),
        phase: random(),
        ...more,
      });
    if (level === FOREST && chance < 0.2) add([art.trees[i % 3]]);
    else if (level === GRASS && chance < 0.02) add([art.house], { light: LANTERN, reach: 56 });
    else if (level >= SHORE && chance > 0.975) add(art.torches, { light: FIRE, reach: 64 });
    else if (level >= SHORE && chance > 0.9) add([level === SHORE || i % 4 === 0 ? art.rock : art.bush]);
  }
  return { tiles, props };
}

function populate(art, random, count, framesOf) {
  const all = [];
  while (all.length < count) {
    const [homeX, homeY] = [random(0, SIDE * TILE), random(0, SIDE * TILE)];
    if (levelAt(homeX / TILE, homeY / TILE) >= GRASS)
      all.push({ homeX, homeY, x: 0, y: 0, phase: random(), ...framesOf(art, all.length) });
  }
  return all;
}

const creature = (art, i) =>
  i % 3
    ? { frames: art.slimes[i % 2], hostile: true, ...(i % 12 === 2 && { light: MAGIC, reach: 36 }) }
    : { frames: art.walkers[1 + (i % 2)] };

/** Panels that never change, each a set of marks; `icons` on them; and `live` marks, which `update` rewrites. */
function makeHud(art) {
  const panel = (x, y, width, height) => [
    box(x, y, width, height, 12, 0x10131f, { alpha: 0.85 }),
    box(x, y, width, height, 12, 0x56608a, { lineWidth: 2 }),
  ];
  const slots = Array.from({ length: 8 }, (_, i) => ({ x: WIDTH / 2 - 221 + 56 * i, y: HEIGHT - 80 }));
  const quests = ["Light the harbour's torches", "Drive the slimes from the wood", "Bring five potions to the mill"];
  const panels = [
    [
      ...panel(20, 20, 300, 104),
      label("Ranger, level 12", 36, 48, 18, INK),
      box(36, 60, 190, 12, 0, 0x2c3048),
      box(36, 80, 190, 12, 0, 0x2c3048),
    ],
    panel(MINIMAP.x - 12, MINIMAP.y - 12, MINIMAP.size + 24, MINIMAP.size + 24),
    [
      ...panel(20, HEIGHT - 136, 300, 116),
      label("Quests", 36, HEIGHT - 108, 18, GOLD),
      ...quests.map((text, i) => label(text, 36, HEIGHT - 82 + 22 * i, 13, FAINT)),
    ],
    [
      ...panel(WIDTH / 2 - 231, HEIGHT - 90, 462, 70),
      ...slots.flatMap(({ x, y }, i) => [
        box(x, y, 50, 50, 8, i === 2 ? 0x56608a : 0x262b42),
        label(`${i + 1}`, x + 4, y + 14, 13, FAINT),
      ]),
    ],
  ];
  const icons = [
    {
      cell: art.minimap(MINIMAP.size / SCALE, (x, y) => levelAt(x * SIDE, y * SIDE)),
      x: MINIMAP.x / SCALE,
      y: MINIMAP.y / SCALE,
    },
    ...slots.map(({ x, y }, i) => ({
      cell: art.potions[i % art.potions.length],
      x: (x + 11) / SCALE,
      y: (y + 12) / SCALE,
    })),
  ];
  const bars = [box(36, 60, 0, 12, 0, 0xe85060), box(36, 80, 0, 12, 0, 0x5890f0)];
  const figures = [label("", 236, 71, 13, INK), label("", 236, 91, 13, INK), label("", 36, 113, 13, GOLD)];
  const marker = box(0, 0, 4, 4, 0, INK);

  function update(time, hero) {
    bars.forEach((bar, i) => {
      const share = 0.6 + 0.35 * Math.sin(TAU * time + 2 * i);
      bar.width = Math.round(190 * share);
      figures[i].text = `${Math.round(240 * share)} / 240`;
    });
    figures[2].text = `${1200 + Math.floor(977 * time)} gold`;
    marker.x = MINIMAP.x + Math.round((hero.x / TILE / SIDE) * MINIMAP.size) - 2;
    marker.y = MINIMAP.y + Math.round((hero.y / TILE / SIDE) * MINIMAP.size) - 2;
  }
  return { panels, icons, live: [...bars, marker, ...figures], update };
}

/** A health bar and a rising number for each of the foes nearest to the hero, in screen pixels. */
function showFights(fights, foes, view, time) {
  fights.forEach(([back, bar, number], i) => {
    const foe = foes[i];
    const [x, y] = [SCALE * (foe.x - view.x) - 14, SCALE * (foe.y - view.y) - 36];
    const age = (4 * time + foe.phase) % 1;
    Object.assign(back, { x, y });
    Object.assign(bar, { x: x + 1, y: y + 1, width: Math.ceil(26 * (1 - age)) });
    Object.assign(number, {
      x: x + 4,
      y: y - Math.round(4 + 16 * age),
      text: `-${10 + Math.floor((89 * foe.phase + 7 * Math.floor(4 * time + foe.phase)) % 89)}`,
    });
  });
}

export function makeWorld() {
  const [art, random] = [new Art(), seeded(5)];
  const { tiles, props } = plant(art, random);
  const creatures = populate(art, random, CREATURES, creature);
  const sparks = populate(art, random, SPARKS, () => ({ frames: [art.spark] }));
  const hero = { frames: art.walkers[0], x: 0, y: 0, phase: 0, light: LANTERN, reach: 110 };
  const fights = Array.from({ length: FIGHTS }, () => [
    box(0, 0, 28, 5, 0, 0x10131f),
    box(0, 0, 0, 3, 0, 0xe85060),
    label("", 0, 0, 13, GOLD),
  ]);
  const hud = makeHud(art);
  // `view` is the world's point at the canvas's top-left corner.
  const scene = { view: { x: 0, y: 0 }, actors: [], sparks: [], lights: [] };

  function advance(time) {
    const { view } = scene;
    hero.x = snap(MIDDLE + 120 * Math.cos(TAU * time));
    hero.y = snap(MIDDLE + 80 * Math.sin(TAU * time));
    Object.assign(view, { x: hero.x - VIEW_WIDTH / 2, y: hero.y - VIEW_HEIGHT / 2 });
    for (const mover of [...creatures, ...sparks]) {
      mover.x = snap(mover.homeX + 12 * Math.cos(TAU * (time + mover.phase)));
      mover.y = snap(mover.homeY + 8 * Math.sin(TAU * (2 * time + mover.phase)));
    }
    const isNear = ({ x, y }, margin) =>
      Math.abs(x - hero.x) < VIEW_WIDTH / 2 + margin && Math.abs(y - hero.y) < VIEW_HEIGHT / 2 + margin;
    function spriteOf({ frames, x, y, phase }) {
      const cell = frames[Math.floor((8 * time + phase) * frames.length) % frames.length];
      return { cell, x: x - cell.width / 2, y: y - cell.height };
    }
    const things = [...props, ...creatures, hero];
    scene.actors = things
      .filter((thing) => isNear(thing, 44))
      .sort((a, b) => a.y - b.y)
      .map(spriteOf);
    scene.sparks = sparks.filter((spark) => isNear(spark, 5)).map(spriteOf);
    scene.lights = things
      .filter((thing) => thing.reach && isNear(thing, thing.reach))
      .map(({ light, x, y, reach, phase }) => {
        const radius = reach * (1 + 0.06 * Math.sin(TAU * (9 * time + phase)));
        return { light, x: x - radius, y: y - 10 - radius, size: 2 * radius };
      });
    const distance = ({ x, y }) => Math.hypot(x - hero.x, y - hero.y);
    const foes = creatures.filter((foe) => foe.hostile && isNear(foe, 100)).sort((a, b) => distance(a) - distance(b));
    showFights(fights, foes, view, time);
    hud.update(time, hero);
  }
  return { art, tiles, scene, fights: fights.flat(), hud, advance };
}
