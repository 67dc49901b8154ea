// A frame is the ground, actors sorted by y, a light map multiplied over them, added sparks, and the HUD.
// isoline's ground is a list of tiles. The peers are quickest with it painted once, into one image.
import { cssColor, HEIGHT, WIDTH } from "../../stage.js";
import { drawMarks, marksForCanvas2d, marksForCanvasKit, marksForPixi, prepareIsoline } from "../marks.js";
import { pixiTexture } from "../textures.js";
import { loadInter } from "../type.js";
import { FIRE, LANTERN, LIGHT_SIZE, MAGIC, paintLights, TILE } from "./art.js";
import { makeWorld, SCALE, SIDE } from "./world.js";

const NIGHT = 0x48548c;
// The light map has a pixel for this many of the screen's, each way.
const COARSENESS = 4;
const [MAP_WIDTH, MAP_HEIGHT, MAP_SCALE] = [WIDTH / COARSENESS, HEIGHT / COARSENESS, SCALE / COARSENESS];
const LIGHTS = [FIRE, MAGIC, LANTERN];

function drawSprites(context, sheet, sprites) {
  for (const { cell, x, y } of sprites)
    context.drawImage(sheet, cell.x, cell.y, cell.width, cell.height, x, y, cell.width, cell.height);
}

function paintGround({ sheet, tiles }) {
  const canvas = new OffscreenCanvas(SIDE * TILE, SIDE * TILE);
  drawSprites(canvas.getContext("2d", { willReadFrequently: true }), sheet, tiles);
  return canvas.transferToImageBitmap();
}

async function isoline({ draw }, { sheet, lightSheet, fontBytes, tiles, scene, fights, hud }) {
  await prepareIsoline(draw, fontBytes);
  const [image, lightImage] = [await draw.loadImage(sheet, { sampling: "nearest" }), await draw.loadImage(lightSheet)];
  const lights = LIGHTS.map((light) => lightImage.region(light * LIGHT_SIZE, 0, LIGHT_SIZE, LIGHT_SIZE));
  function drawAll(sprites) {
    for (const { cell, x, y } of sprites) {
      cell.region ??= image.region(cell.x, cell.y, cell.width, cell.height);
      draw.image(cell.region, x, y);
    }
  }
  function enterWorld(scale) {
    draw.push();
    draw.scale(scale);
    draw.translate(-scene.view.x, -scene.view.y);
  }
  const ground = draw.record(() => drawAll(tiles));
  const panels = draw.record(() => {
    drawMarks(draw, hud.panels.flat());
    draw.scale(SCALE);
    drawAll(hud.icons);
  });
  const [lightMap, atNight] = [draw.createTarget(MAP_WIDTH, MAP_HEIGHT), { clear: NIGHT }];
  function drawLights() {
    enterWorld(MAP_SCALE);
    draw.blend = "add";
    for (const { light, x, y, size } of scene.lights) draw.image(lights[light], x, y, size, size);
    draw.pop();
  }
  return () => {
    draw.renderTo(lightMap, drawLights, atNight);
    enterWorld(SCALE);
    draw.replay(ground);
    drawAll(scene.actors);
    draw.blend = "multiply";
    draw.image(lightMap, scene.view.x, scene.view.y, WIDTH / SCALE, HEIGHT / SCALE);
    draw.blend = "add";
    drawAll(scene.sparks);
    draw.pop();
    drawMarks(draw, fights);
    draw.replay(panels);
    drawMarks(draw, hud.live);
  };
}

// Sprites are pooled particles. The panels are cached with MSAA, so the canvas needs none.
function pixi(kit, state) {
  const { PIXI, world: stage, renderer } = kit;
  const { scene, fights, hud } = state;
  const [sheet, lightSheet] = [pixiTexture(PIXI, state.sheet, "nearest"), pixiTexture(PIXI, state.lightSheet)];
  const partOf = ({ source }, x, y, width, height) =>
    new PIXI.Texture({ source, frame: new PIXI.Rectangle(x, y, width, height) });
  const lights = LIGHTS.map((light) => partOf(lightSheet, light * LIGHT_SIZE, 0, LIGHT_SIZE, LIGHT_SIZE));

  /** Adds a layer, and returns the function that shows sprites or lights in it. */
  function addLayer(parent, texture, options) {
    const dynamicProperties = { position: true, vertex: true, uvs: true };
    const layer = parent.addChild(new PIXI.ParticleContainer({ texture, dynamicProperties, ...options }));
    const [pool, shown] = [[], layer.particleChildren];
    return (sprites) => {
      if (sprites.length !== shown.length) layer.update();
      shown.length = sprites.length;
      sprites.forEach(({ cell, light, x, y, size }, i) => {
        pool[i] ??= new PIXI.Particle({ texture });
        const particle = pool[i];
        shown[i] = particle;
        if (cell) cell.texture ??= partOf(sheet, cell.x, cell.y, cell.width, cell.height);
        else particle.scaleX = particle.scaleY = size / LIGHT_SIZE;
        particle.texture = cell ? cell.texture : lights[light];
        particle.x = x;
        particle.y = y;
      });
    };
  }
  const group = (options) => new PIXI.Container({ isRenderGroup: true, ...options });
  const world = stage.addChild(group({ scale: SCALE }));
  world.addChild(new PIXI.Sprite(pixiTexture(PIXI, paintGround(state), "nearest")));
  const showActors = addLayer(world, sheet);
  const target = PIXI.RenderTexture.create({ width: MAP_WIDTH, height: MAP_HEIGHT });
  const night = world.addChild(new PIXI.Sprite({ texture: target, scale: 1 / MAP_SCALE, blendMode: "multiply" }));
  const showSparks = addLayer(world, sheet, { blendMode: "add" });
  const lightPass = { container: new PIXI.Container(), target, clearColor: new PIXI.Color(NIGHT).toArray() };
  const lit = lightPass.container.addChild(group({ scale: MAP_SCALE }));
  const showLights = addLayer(lit, lightSheet, { blendMode: "add" });

  const addMarks = marksForPixi(kit, 1);
  const followFights = addMarks(stage.addChild(group()), fights, true);
  for (const marks of hud.panels) {
    const panel = stage.addChild(new PIXI.Container());
    addMarks(panel, marks);
    panel.cacheAsTexture({ antialias: true });
  }
  addLayer(stage, sheet, { scale: SCALE })(hud.icons);
  const followHud = addMarks(stage.addChild(group()), hud.live, true);
  return () => {
    world.pivot = lit.pivot = night.position = scene.view;
    showActors(scene.actors);
    showSparks(scene.sparks);
    showLights(scene.lights);
    followFights();
    followHud();
    renderer.render(lightPass);
  };
}

// Each layer of sprites is one drawAtlas.
function canvaskit(kit, state) {
  const { CK, skia, color } = kit;
  const { scene, fights, hud } = state;
  const [sheet, lightSheet, ground] = [state.sheet, state.lightSheet, paintGround(state)].map((source) =>
    CK.MakeImageFromCanvasImageSource(source),
  );
  const [normal, add, multiply] = ["SrcOver", "Plus", "Modulate"].map((mode) => {
    const paint = new CK.Paint();
    paint.setBlendMode(CK.BlendMode[mode]);
    return paint;
  });
  const { Nearest, Linear } = CK.FilterMode;
  const [boxMemory, placeMemory] = [0, 1].map(() => CK.Malloc(Float32Array, 4 * 4096));
  const lightCells = LIGHTS.map((light) => ({ x: light * LIGHT_SIZE, y: 0, width: LIGHT_SIZE, height: LIGHT_SIZE }));

  function drawAtlas(canvas, image, sprites, paint, filter) {
    const [boxes, places] = [boxMemory, placeMemory].map((memory) => memory.subarray(0, 4 * sprites.length));
    sprites.forEach(({ light, cell = lightCells[light], x, y, size = cell.width }, i) => {
      boxes[4 * i] = cell.x;
      boxes[4 * i + 1] = cell.y;
      boxes[4 * i + 2] = cell.x + cell.width;
      boxes[4 * i + 3] = cell.y + cell.height;
      places[4 * i] = size / cell.width;
      places[4 * i + 1] = 0;
      places[4 * i + 2] = x;
      places[4 * i + 3] = y;
    });
    canvas.drawAtlas(image, boxes, places, paint, CK.BlendMode.SrcOver, null, { filter });
  }
  function enter(canvas, scale, { x, y }) {
    canvas.save();
    canvas.scale(scale, scale);
    canvas.translate(-x, -y);
  }
  const format = { colorType: CK.ColorType.RGBA_8888, alphaType: CK.AlphaType.Premul, colorSpace: CK.ColorSpace.SRGB };
  const lightMap = skia.makeSurface({ width: MAP_WIDTH, height: MAP_HEIGHT, ...format });
  const [lit, night] = [lightMap.getCanvas(), color(NIGHT)];
  const prepare = marksForCanvasKit(kit, state.fontBytes);
  const [drawFights, drawPanels, drawHud] = [
    prepare(fights, true),
    prepare(hud.panels.flat()),
    prepare(hud.live, true),
  ];
  return () => {
    const { view } = scene;
    lit.clear(night);
    enter(lit, MAP_SCALE, view);
    drawAtlas(lit, lightSheet, scene.lights, add, Linear);
    lit.restore();
    const light = lightMap.makeImageSnapshot();
    enter(skia, SCALE, view);
    skia.drawImageOptions(ground, 0, 0, Nearest, CK.MipmapMode.None, normal);
    drawAtlas(skia, sheet, scene.actors, normal, Nearest);
    const seen = CK.XYWHRect(view.x, view.y, WIDTH / SCALE, HEIGHT / SCALE);
    skia.drawImageRectOptions(
      light,
      CK.XYWHRect(0, 0, MAP_WIDTH, MAP_HEIGHT),
      seen,
      Linear,
      CK.MipmapMode.None,
      multiply,
    );
    light.delete();
    drawAtlas(skia, sheet, scene.sparks, add, Nearest);
    skia.restore();
    drawFights();
    drawPanels();
    enter(skia, SCALE, { x: 0, y: 0 });
    drawAtlas(skia, sheet, hud.icons, normal, Nearest);
    skia.restore();
    drawHud();
  };
}

function canvas2d({ context }, state) {
  const { sheet, lightSheet, scene, fights, hud } = state;
  const ground = paintGround(state);
  const lit = new OffscreenCanvas(MAP_WIDTH, MAP_HEIGHT).getContext("2d", context.getContextAttributes());
  lit.fillStyle = cssColor(NIGHT);
  const prepare = marksForCanvas2d.bind(null, context);
  const [drawFights, drawPanels, drawHud] = [
    prepare(fights, true),
    prepare(hud.panels.flat()),
    prepare(hud.live, true),
  ];
  function enter(canvas, scale, { x, y }) {
    canvas.save();
    canvas.setTransform(scale, 0, 0, scale, -scale * x, -scale * y);
  }
  context.imageSmoothingEnabled = false;
  return () => {
    const { view } = scene;
    lit.fillRect(0, 0, MAP_WIDTH, MAP_HEIGHT);
    enter(lit, MAP_SCALE, view);
    lit.globalCompositeOperation = "lighter";
    for (const { light, x, y, size } of scene.lights)
      lit.drawImage(lightSheet, light * LIGHT_SIZE, 0, LIGHT_SIZE, LIGHT_SIZE, x, y, size, size);
    lit.restore();
    enter(context, SCALE, view);
    context.drawImage(ground, 0, 0);
    drawSprites(context, sheet, scene.actors);
    Object.assign(context, { globalCompositeOperation: "multiply", imageSmoothingEnabled: true });
    context.drawImage(lit.canvas, view.x, view.y, WIDTH / SCALE, HEIGHT / SCALE);
    Object.assign(context, { globalCompositeOperation: "lighter", imageSmoothingEnabled: false });
    drawSprites(context, sheet, scene.sparks);
    context.restore();
    drawFights();
    drawPanels();
    enter(context, SCALE, { x: 0, y: 0 });
    drawSprites(context, sheet, hud.icons);
    context.restore();
    drawHud();
  };
}

export default {
  title: "A game: a tile map, 500 sprites, 50 lights and a HUD",
  blockSize: 8,
  async load() {
    const { art, ...world } = makeWorld();
    const [sheet, lightSheet] = await Promise.all([art.sheet, paintLights()].map((image) => createImageBitmap(image)));
    return { ...world, sheet, lightSheet, fontBytes: await loadInter() };
  },
  versions: { isoline, "pixi/no-msaa": pixi, canvaskit, canvas2d, "canvas2d/cpu": canvas2d },
};
