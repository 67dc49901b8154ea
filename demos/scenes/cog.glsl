uniform float time;
uniform int teeth;     // 3..24 = 12
uniform float reach;   // 0..28 = 18
uniform int holes;     // 2..9 = 5
uniform float melting; // 0.1..30 = 9

// Folds the plane into one of n equal sectors, about the x axis.
vec2 fold(vec2 p, int n) {
  float sector = 6.2831853 / float(n);
  float turned = atan(p.y, p.x) - 0.2 * time;
  float angle = mod(turned, sector) - 0.5 * sector;
  return length(p) * vec2(cos(angle), sin(angle));
}

float melt(float a, float b) {
  float h = max(melting - abs(a - b), 0.0) / melting;
  return min(a, b) - 0.25 * melting * h * h;
}

// The distance from p to the edge, negative inside.
// The scene passes the centre in s.a, and half the size in s.b.
float sdf(vec2 p, ShapeParams s) {
  float unit = min(s.b.x, s.b.y) / 130.0;
  p = (p - s.a) / unit;
  vec2 rim = fold(p, teeth) - vec2(90, 0);
  float tooth = distance_aabb(rim, vec2(reach, 5)) - 6.0;
  float wheel = melt(length(p) - 92.0, tooth);
  float hole = distance(fold(p, holes), vec2(54, 0)) - 21.0;
  return unit * sdf_subtract(wheel, melt(hole, length(p) - 14.0));
}
