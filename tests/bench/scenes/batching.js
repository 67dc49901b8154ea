import { makeCrowd, moveCrowd } from "./crowd.js";

// Each has its centre in s.a and its radius in s.b.x.
const DISTANCES = [
  "vec2 q = abs(p - s.a); return (q.x + q.y - s.b.x) * 0.7071;",
  "return abs(length(p - s.a) - 0.75 * s.b.x) - 0.25 * s.b.x;",
  "return sdf_union(distance_aabb(p - s.a, s.b.x * vec2(1.0, 0.3)), distance_aabb(p - s.a, s.b.x * vec2(0.3, 1.0)));",
];

export default {
  title: "10,000 draws that alternate built-in shapes, three custom shapes and two blend modes (isoline only)",
  load() {
    const shapes = makeCrowd(10000);
    return { shapes, advance: (time) => moveCrowd(shapes, time, 12) };
  },
  versions: {
    async isoline({ draw }, { shapes }) {
      const custom = await Promise.all(
        DISTANCES.map((body) => draw.createShape(`float sdf(vec2 p, ShapeParams s) { ${body} }`)),
      );
      const params = new Float64Array(3);
      draw.opacity = 0.4;
      return () => {
        for (let i = 0; i < shapes.length; i++) {
          const { x, y, radius, rgb } = shapes[i];
          const kind = i % (custom.length + 2);
          draw.color = rgb;
          draw.blend = i % 2 ? "add" : "normal";
          if (kind < custom.length) {
            params[0] = x;
            params[1] = y;
            params[2] = radius;
            draw.fillShape(custom[kind], x - radius, y - radius, 2 * radius, 2 * radius, params);
          } else if (kind === custom.length) {
            draw.fillCircle(x, y, radius);
          } else {
            draw.fillRect(x - radius, y - radius, 2 * radius, 2 * radius, 3);
          }
        }
      };
    },
  },
  inspect: ({ draw }) => [`draw calls in a frame: ${draw.stats.drawCalls}`],
};
