// Contour lines of drifting hills, with one more hill under the pointer.
uniform float u_time;
uniform vec2 u_resolution, u_mouse;
uniform vec3 low, high;

vec4 shader(vec4 color, ShaderParams params) {
  vec2 p = params.view_pos / 230.0, away = (params.view_pos - u_mouse) / 110.0;
  float height = 0.9 * exp(-dot(away, away));
  for (float i = 1.0; i < 5.0; i++) {
    p = mat2(0.8, 0.6, -0.6, 0.8) * p * 1.25 + 0.35 * sin(p.yx + 0.11 * u_time * i);
    height += sin(p.x + 2.0 * i) * cos(p.y - i) / i;
  }
  float level = 9.0 * height, bold = step(mod(round(level), 5.0), 0.5);
  float line = clamp(0.9 + 0.7 * bold - abs(level - round(level)) / length(vec2(dFdx(level), dFdy(level))), 0.0, 1.0);
  vec3 ink = mix(low, high, smoothstep(-0.7, 0.9, height));
  // It fades towards the title, at the bottom-left.
  float light = mix(0.16, 1.0, smoothstep(0.1, 0.95, length((params.screen_uv - vec2(0, 1)) * vec2(0.9, 0.8))));
  return vec4(mix(vec3(0.075, 0.09, 0.165), ink, light * (0.1 + line * (0.6 + 0.3 * bold))), 1.0);
}
