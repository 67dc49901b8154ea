// Signed distances, negative inside.
float sdf_union(float a, float b) { return min(a, b); }
float sdf_intersect(float a, float b) { return max(a, b); }
float sdf_subtract(float a, float b) { return max(a, -b); }

float distance_aabb(vec2 p, vec2 half_size) {
  vec2 q = abs(p) - half_size;
  return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0);
}

float distance_box(vec2 p, vec2 centre, vec2 half_size, vec2 x_axis) {
  vec2 u = normalize(x_axis);
  return distance_aabb((p - centre) * mat2(u, -u.y, u.x), half_size);
}

float distance_segment(vec2 p, vec2 a, vec2 b) {
  vec2 along = b - a;
  return distance(p, a + along * clamp(dot(p - a, along) / max(dot(along, along), 1e-20), 0.0, 1.0));
}

// Whether the edge from a to b crosses the ray from p towards +x.
bool iso_crosses(vec2 p, vec2 a, vec2 b) {
  return (a.y > p.y) != (b.y > p.y) && ((b.x - a.x) * (p.y - a.y) > (b.y - a.y) * (p.x - a.x)) == (b.y > a.y);
}

float distance_triangle(vec2 p, vec2 a, vec2 b, vec2 c) {
  float d = min(distance_segment(p, a, b), min(distance_segment(p, b, c), distance_segment(p, c, a)));
  return iso_crosses(p, a, b) ^^ iso_crosses(p, b, c) ^^ iso_crosses(p, c, a) ? -d : d;
}

float distance_polygon(vec2 p, vec2 points[8], int count) {
  float d = 1e18;
  bool inside = false;
  count = clamp(count, 1, 8);
  for (int i = 0, before = count - 1; i < count; before = i++) {
    d = min(d, distance_segment(p, points[before], points[i]));
    inside = inside ^^ iso_crosses(p, points[before], points[i]);
  }
  return inside ? -d : d;
}

// The head is head_size long and as wide, with its tip at b.
float distance_arrow(vec2 p, vec2 a, vec2 b, float shaft_radius, float head_size) {
  vec2 head = (b - a) * (head_size / max(distance(a, b), 1e-9)), base = b - head, side = 0.5 * vec2(-head.y, head.x);
  return min(distance_segment(p, a, base) - shaft_radius, distance_triangle(p, b, base + side, base - side));
}
