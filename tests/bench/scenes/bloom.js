import { HEIGHT, WIDTH } from "../stage.js";
import { BOX, CIRCLE, drawWithIsoline, makeCrowd, moveCrowd, movingVersions } from "./crowd.js";
import { SIGMA_OF_NINE_TAPS } from "./glow.js";

const SIGMA = 12;
const THRESHOLD = 0.6;

const PRELUDE = "in vec2 vTextureCoord; out vec4 finalColor; uniform sampler2D uTexture;";
const BRIGHT = `${PRELUDE} uniform highp vec4 uInputSize;
void main() {
  vec4 step = vec4(uInputSize.zw, -uInputSize.zw);
  vec4 color = 0.25 * (texture(uTexture, vTextureCoord + step.xy) + texture(uTexture, vTextureCoord + step.xw)
    + texture(uTexture, vTextureCoord + step.zy) + texture(uTexture, vTextureCoord + step.zw));
  finalColor = color * clamp((max(color.r, max(color.g, color.b)) - ${THRESHOLD}) / (1.0 - ${THRESHOLD}), 0.0, 1.0);
}`;
const SUM = `${PRELUDE} uniform sampler2D uLight;
void main() {
  vec4 color = texture(uTexture, vTextureCoord);
  vec3 light = texture(uLight, vTextureCoord).rgb;
  finalColor = color + vec4(light, max(light.r, max(light.g, light.b))) * (1.0 - color);
}`;

// The steps of the AdvancedBloomFilter of pixi-filters, but with the light blurred at a quarter of the size instead of
// at the whole, which is several times faster.
function pixi(antialias, kit, state) {
  const { PIXI, world } = kit;
  const { TexturePool } = PIXI;
  const filterOf = (fragment, more) => PIXI.Filter.from({ gl: { vertex: PIXI.defaultFilterVert, fragment }, ...more });
  const bright = filterOf(BRIGHT);
  const blur = new PIXI.BlurFilter({ strength: SIGMA / SIGMA_OF_NINE_TAPS, quality: 1, kernelSize: 9 });
  const bloom = filterOf(SUM, { antialias, resources: { uLight: PIXI.Texture.WHITE.source } });
  bloom.apply = (filters, input, output, clear) => {
    const [light, spread] = [0, 1].map(() => TexturePool.getAlignedTexture(input, 0.25));
    filters.applyFilter(bright, input, light, true);
    blur.apply(filters, light, spread, true);
    bloom.resources.uLight = spread.source;
    filters.applyFilter(bloom, input, output, clear);
    TexturePool.returnTexture(light);
    TexturePool.returnTexture(spread);
  };
  world.filters = [bloom];
  world.filterArea = new PIXI.Rectangle(0, 0, WIDTH, HEIGHT);
  return movingVersions.pixi(kit, state);
}

export default {
  title: "A full-screen bloom over 200 moving shapes",
  load() {
    const shapes = makeCrowd(200, { kinds: [CIRCLE, BOX], sizes: [10, 50], alphas: [1] });
    return { shapes, advance: (time) => moveCrowd(shapes, time, 20) };
  },
  versions: {
    async isoline({ draw }, { shapes }) {
      const { bloom } = await import("../../../dist/effects.js");
      draw.postEffects = [await bloom(draw, { sigma: SIGMA, threshold: THRESHOLD })];
      return () => drawWithIsoline(draw, shapes);
    },
    // The shapes are multisampled in the filter's texture, so the canvas need not be.
    "pixi/no-msaa-canvas": pixi.bind(null, "on"),
    "pixi/no-msaa": pixi.bind(null, "off"),
  },
};
