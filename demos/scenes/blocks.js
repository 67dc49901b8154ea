// Draw blocks, from one triangle to a textured model. Each card adds an idea to the one before.
import {
  attribute,
  axisAngle,
  cube,
  defaultShading,
  drawBlocks,
  glsl,
  loadModel,
  lookAt,
  perspective,
  plane,
  sphere,
  texture,
  torus,
  withBlocks,
} from "isoline/3d";
import { lighthouseFile } from "./lighthouse.js";
import { amber, coral, cream, muted, panel, sky, teal, violet } from "./style.js";

// Meshes have no antialiasing, so an ordinary screen gets four samples for each of its pixels.
export const drawOptions = { depth: true, pixelRatio: Math.max(devicePixelRatio, 2) };
export const zoomRange = [1, 1];

const triangle = { clipPosition: attribute("vec2", [-0.7, -0.6, 0.7, -0.6, 0, 0.7]) };

// It keeps a property to itself, and builds on whatever colour came before it.
const rimLight = {
  _towardsEye: glsl("vec3", "normalize(inverse(view)[3].xyz - worldPosition)"),
  _rim: glsl("float", "pow(1.0 - abs(dot(normalize(worldNormal), _towardsEye)), 2.0)"),
  pixelColor: glsl("vec4", "vec4(mix(previous.rgb, rimColor.rgb, _rim), 1.0)"),
};

const ripples = {
  _phase: glsl("float", "18.0 * length(uv - 0.5) - 3.0 * time"),
  position: glsl("vec3", "vec3(previous.x, 0.04 * sin(_phase), -previous.y)"),
  color: glsl("vec3", "mix(low.rgb, high.rgb, 0.5 + 0.5 * sin(_phase))"),
  brightness: 1,
};

export default async function createScene(draw) {
  const lighthouse = await loadModel(draw, ...(await lighthouseFile()));
  const label = draw.createTarget(128, 128, { pixelRatio: 2 });
  const sheet = plane({ segments: 48 });
  const ball = sphere({ segments: 48, rings: 24 });

  const examples = {
    "a triangle": () => drawBlocks(draw, triangle, { pixelColor: coral }),
    "an attribute": () =>
      drawBlocks(draw, triangle, { pixelColor: attribute("vec3", [1, 0.48, 0.4, 0.25, 0.82, 0.74, 0.6, 0.48, 1]) }),
    "default shading": () => drawBlocks(draw, { scaling: 1.4 }, ball, { color: coral }),
    "building on previous": (time) =>
      drawBlocks(
        draw,
        torus,
        { scaling: 1.7, rotation: axisAngle([1, 0.4, 0], time), color: violet, rimColor: teal },
        rimLight,
      ),
    "moving vertices": () => drawBlocks(draw, sheet, ripples, { scaling: 1.25, low: violet, high: teal }),
    "216 draws, one call"(time) {
      for (let i = 0; i < 216; i++) {
        const [x, y, z] = [i % 6, Math.floor(i / 6) % 6, Math.floor(i / 36)].map((step) => step / 5 - 0.5);
        drawBlocks(draw, cube, {
          translation: [x, y, z],
          scaling: 0.11 + 0.06 * Math.sin(2 * time + 3 * (x + y + z)),
          color: [0.75 + x / 2, 0.65 + y / 2, 0.75 + z / 2],
        });
      }
    },
    "a 2D target as texture": (time) =>
      drawBlocks(draw, cube, texture(label), { rotation: axisAngle([0.2, 1, 0], 0.7 * time), ambient: 0.6 }),
    "a glTF model": (time) =>
      drawBlocks(draw, lighthouse, { scaling: 1.05, rotation: axisAngle([0, 1, 0], 0.5 * time), ambient: 0.5 }),
  };

  function paintLabel(time) {
    draw.push({ color: sky, fontSize: 44, textAlign: "center", textBaseline: "middle" });
    draw.fillRect(8, 8, 112, 112, 14);
    draw.color = amber;
    draw.fillCircle(64 + 40 * Math.cos(2 * time), 64 + 40 * Math.sin(2 * time), 8);
    draw.color = cream;
    draw.text("2D", 64, 64);
    draw.pop();
  }

  return ({ time }) => {
    draw.renderTo(label, () => paintLabel(time), { clear: violet });
    draw.projection = perspective(0.55, 1);
    draw.view = lookAt([1.6, 1.5, 3]);
    draw.camera = null;
    const columns = draw.width > draw.height ? 4 : 2;
    const rows = 8 / columns;
    const side = Math.min((draw.width - 24) / columns, (draw.height - 24) / rows / 1.15);
    withBlocks(draw, [defaultShading, { time }], () => {
      for (const [i, [name, example]] of Object.entries(examples).entries()) {
        const x = draw.width / 2 + ((i % columns) - columns / 2) * side;
        const y = draw.height / 2 + (Math.floor(i / columns) - rows / 2) * side * 1.15;
        draw.push({ color: panel, fontSize: Math.min(15, side / 14), textAlign: "center", textBaseline: "middle" });
        draw.fillRect(x + 6, y + 6, side - 12, 1.15 * side - 12, 14);
        draw.color = muted;
        draw.text(name, x + side / 2, y + 1.03 * side);
        draw.viewport = { x, y, width: side, height: side };
        example(time);
        draw.pop();
      }
    });
  };
}
