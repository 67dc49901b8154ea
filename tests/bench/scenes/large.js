import { BOX, CIRCLE, makeCrowd, moveCrowd, movingVersions, RING } from "./crowd.js";

export default {
  title: "300 large overlapping shapes, a third of them opaque",
  load() {
    const shapes = makeCrowd(300, {
      kinds: [CIRCLE, BOX, CIRCLE, BOX, RING],
      sizes: [100, 500],
      alphas: [1, 0.6, 0.4],
    });
    return { shapes, advance: (time) => moveCrowd(shapes, time, 40) };
  },
  versions: movingVersions,
};
