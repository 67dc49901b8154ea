uniform float time;
uniform float stripes; // 0..8 = 1

// Gives the colour of each pixel that the scene draws.
vec4 shader(vec4 color, ShaderParams params) {
  vec2 p = stripes * params.view_pos / 100.0;
  return vec4(0.6 + 0.4 * cos(time + p.xyx + vec3(0, 2, 4)), 1.0);
}
