// A rosette of nested bands, different for each seed.
uniform float u_time, seed;

vec4 shader(vec4 color, ShaderParams params) {
  vec2 p = 2.0 * params.screen_uv - 1.0;
  float lobes = 3.0 + mod(seed * 5.0, 7.0), twist = 2.0 * sin(seed * 2.4), r = length(p);
  float d = r * (1.0 + (0.1 + 0.06 * cos(seed)) * sin(lobes * (atan(p.y, p.x) + 0.3 * twist * r) + 0.7 * u_time + seed));
  float band = abs(fract(d * (3.0 + mod(seed, 3.0)) / 0.7 - 0.3 * u_time) - 0.5);
  float rings = clamp((0.3 - band) / fwidth(d * (3.0 + mod(seed, 3.0)) / 0.7) + 0.5, 0.0, 1.0);
  return color * mix(0.25, 1.0, rings) * clamp((0.7 - d) / fwidth(d) + 0.5, 0.0, 1.0);
}
