// A scene has a `title` and:
//   load(): the state that all versions share, with advance(time), which is not timed, and perhaps a `camera`
//   versions: by "renderer" or "renderer/variant", a function of (kit, state) that returns the body of a frame
// It may have:
//   pictureTime, mostDifference, picturesDiffer: which frame is compared, how strictly, or not at all
//   scriptPeers: the only renderers that count for the ratio on the JavaScript thread
//   inspect(kit, state): further lines for the report, found after the frames are timed
//   mayHang: the page leaves it out unless asked
import flag from "./flag.js";
import flatness from "./flatness.js";
import labels from "./labels.js";
import large from "./large.js";
import list from "./list.js";
import shapes from "./shapes.js";

export const SCENES = { shapes, list, flatness, labels, flag, large };
