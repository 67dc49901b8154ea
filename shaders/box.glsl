// Coverage of straight edges and of an oriented rounded box. Lengths are in filter widths.

// The share of a square pixel that lies inside straight edges, less one half. `depth` is how far inside each edge the
// pixel's centre is, and `tilt` the smaller part of the edges' unit normal. It is exact for upright and diagonal
// edges, and within 0.03 between them. There is no condition here, since software rasterisers pay dearly for those.
vec4 iso_edges(vec4 depth, float tilt) {
  vec4 ramp = clamp(depth * (1.0 / (1.0 + tilt - 0.5858 * tilt * tilt)) + 0.5, 0.0, 1.0) - 0.5;
  return ramp * ((1.0 + 1.4142 * tilt) - (2.8284 * tilt) * abs(ramp));
}

#if ISO_HAS(FEATURE_BOX)
// `away` is the distance from the centre of the nearest corner's arc. One too small to matter covers everything.
float iso_arc(float radius, float away) { return clamp(radius + 0.5 - away * step(0.5, radius) + step(radius, 0.5), 0.0, 1.0); }

float iso_boxCoverage(vec2 p, vec2 size, float radius, float tilt) {
  vec2 depth = size - abs(p);
  float away = length(max(radius - depth, 0.0));
#if ISO_HAS(FEATURE_RING)
  // Behind each near edge lies the hole's edge, or with no hole the far side.
  float ring = step(1e-9, iso_thickness);
  vec4 inside = 0.5 + iso_edges(vec4(depth, depth - mix(2.0 * size, vec2(iso_thickness), ring)), tilt);
  vec2 outer = inside.xy - inside.zw * (1.0 - ring);
  float hole = ring * min(inside.z * inside.w, iso_arc(max(radius - iso_thickness, 0.0), away));
  return min(outer.x * outer.y, iso_arc(radius, away)) - hole;
#else
  vec4 inside = iso_edges(vec4(depth, depth - 2.0 * size), tilt);
  return min((inside.x - inside.z) * (inside.y - inside.w), iso_arc(radius, away));
#endif
}
#endif
