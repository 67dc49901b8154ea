// Coverage of straight edges and of an oriented rounded box. Lengths are in filter widths.

// The share of a square pixel that lies inside straight edges, less one half. `depth` is how far inside each edge the
// pixel's centre is; `slope` holds the larger and the smaller part of the edges' unit normal.
vec4 iso_edges(vec4 depth, vec2 slope) {
  float reach = 0.5 * (slope.x + slope.y), straight = 0.5 * (slope.x - slope.y);
  depth = clamp(depth, -reach, reach);
  vec4 tip = depth - clamp(depth, -straight, straight);
  return (depth - tip * abs(tip) * (0.5 / slope.y)) * (1.0 / slope.x);
}

#if ISO_HAS(FEATURE_BOX)
// `box` is the half size and the radius.
float iso_roundedBox(vec2 p, vec3 box) {
  vec4 sides = iso_edges(box.xyxy + vec4(p, -p), iso_origin.zw);
  float square = (sides.x + sides.z) * (sides.y + sides.w);
  vec2 q = abs(p) - box.xy + box.z;
  float away = length(q);
  vec2 normal = abs((q * sign(p + 1e-9)) * mat2(iso_axes)) * (iso_shape.w / max(away, 1e-6));
  vec2 slope = max(vec2(max(normal.x, normal.y), min(normal.x, normal.y)), vec2(0.7, 1e-4));
  // A straight edge at this radius cuts off as much of a pixel as the arc does.
  float radius = box.z - 1.0 / (24.0 * max(box.z, 0.5));
  float arc = 0.5 + iso_edges(vec4(radius - away), slope).x;
  return min(q.x, q.y) >= 0.0 && box.z > 0.0 ? min(square, arc) : square;
}

float iso_boxCoverage(vec2 p) {
  float coverage = iso_roundedBox(p, iso_shape.xyz);
#if ISO_HAS(FEATURE_RING)
  coverage = max(coverage - iso_roundedBox(p, iso_hole), 0.0);
#endif
  return coverage;
}
#endif
