import { makeCrowd, moveCrowd, movingVersions } from "./crowd.js";

export default {
  title: "20,000 moving translucent circles, boxes and lines",
  load() {
    const shapes = makeCrowd(20000);
    return { shapes, advance: (time) => moveCrowd(shapes, time, 12) };
  },
  versions: movingVersions,
};
