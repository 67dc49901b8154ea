// One picture that needs the first download, each lazy part and a second entry point.
import { createDraw, Path } from "isoline";
import { createShadertoy } from "isoline/shadertoy";

/** WebGL2 refuses the initialiser list and the integer, so this goes through glslang. */
const GLSL_450 = `vec4 shader(vec4 color, ShaderParams params) {
  float parts[] = { 1, 0.6, 0 };
  return vec4(parts[0], parts[1], parts[2], 1);
}`;

/** Resolves to the bytes of 120 × 40 pixels. */
export async function drawScene(canvas) {
  const draw = await createDraw(canvas, { background: "white" });
  const [image, shader, font, toy] = await Promise.all([
    draw.loadImage("/green.png"),
    draw.createShader(GLSL_450),
    draw.loadFont("/font.woff2"),
    createShadertoy(draw, "void mainImage(out vec4 c, vec2 p) { c = vec4(1, 0, 1, 0); }"),
  ]);
  draw.frame(() => {
    draw.color = "red";
    draw.fillCircle(10, 10, 8);
    draw.color = "blue";
    draw.fillPath(new Path("M22 2h16v16h-16z"));
    draw.image(image, 40, 0, 20, 20);
    toy.render(20, 20, { time: 0 });
    toy.paint(80, 0);
    draw.color = "black";
    draw.text("Built in", 2, 20);
    draw.font = font;
    draw.text("Loaded", 62, 20);
    draw.shader = shader;
    draw.fillRect(60, 0, 20, 20);
  });
  return [...draw.readPixels().data];
}
