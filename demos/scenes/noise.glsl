float hash(ivec2 cell) {
  uint bits = cell.x * 374761393u + cell.y * 668265263u;
  bits = (bits ^ bits >> 13) * 1274126177u;
  return (bits >> 8) / 16777216.0;
}

// Smooth, from 0 to 1.
float noise(vec2 p) {
  ivec2 cell = ivec2(floor(p));
  vec2 t = fract(p);
  t = t * t * t * (t * (t * 6 - 15) + 10);
  return mix(mix(hash(cell), hash(cell + ivec2(1, 0)), t.x), mix(hash(cell + ivec2(0, 1)), hash(cell + 1), t.x), t.y);
}
