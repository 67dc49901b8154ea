import { centredCamera, orbit } from "../stage.js";
import { drawWithIsoline, makeCrowd, replayed } from "./crowd.js";

// The margin keeps every shape in view all round the orbit.
const listOf =
  (count) =>
  ({ draw }) =>
    replayed(draw, () => drawWithIsoline(draw, makeCrowd(count, { margin: 34 })));

export default {
  title: "Lists of 3,000 to 300,000 shapes, all in view (isoline only)",
  picturesDiffer: true,
  load() {
    const camera = centredCamera();
    return { camera, advance: (time) => orbit(camera, time, 20) };
  },
  versions: { "isoline/3000": listOf(3000), "isoline/30000": listOf(30000), "isoline/300000": listOf(300000) },
};
