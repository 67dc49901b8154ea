uniform float time;
uniform vec2 resolution;

uniform sampler2D picture;
uniform int mirrors;   // 2..16 = 6
uniform float zoom;    // 0.3..4 = 1.2
uniform float twist;   // -2..2 = 0
uniform bool vignette; // = true

vec4 shader(vec4 color, ShaderParams params) {
  vec2 p = (params.view_pos - 0.5 * resolution) / resolution.y;
  float radius = length(p), sector = 6.2831853 / float(mirrors);
  float angle = abs(mod(atan(p.y, p.x) + twist * radius, sector) - 0.5 * sector) + 0.08 * time;
  vec2 uv = radius / zoom * vec2(cos(angle), sin(angle)) + 0.5 + 0.2 * sin(time * vec2(0.11, 0.07));

  // The picture is mirrored at its borders too.
  vec4 seen = texture(picture, 0.998 * abs(mod(uv + 1.0, 2.0) - 1.0) + 0.001);
  if (vignette) seen.rgb *= 1.0 - 0.8 * smoothstep(0.3, 0.95, radius);
  return seen;
}
