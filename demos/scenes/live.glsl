#version 450
#include "noise.glsl"

uniform float time;

const vec3 COLORS[] = {
  {0.10, 0.11, 0.24}, {0.38, 0.28, 0.80},
  {1.00, 0.48, 0.40}, {1.00, 0.77, 0.42},
  {0.96, 0.93, 0.85},
};

vec4 shader(vec4 color, ShaderParams params) {
  vec2 p = params.view_pos / 190;
  p += noise(p * 1.3 + time / 9);
  float height = noise(p - time / 20) * 14;

  // Terraces, with a line at each step.
  float level = floor(height) / 13 * 4;
  int i = min(int(level), 3);
  vec3 land = mix(COLORS[i], COLORS[i + 1], level - i);
  float edge = min(fract(height), fract(-height));
  float line = max(1 - edge / fwidth(height), 0);
  land *= 0.86 + 0.14 * (1 - fract(height));
  return vec4(mix(land, COLORS[0], line * 0.7), 1);
}
