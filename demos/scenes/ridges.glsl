// Change anything: the picture follows as you type.
uniform float time;
uniform vec2 resolution;

// Each of these gets a control.
uniform int ridges;     // 1..12 = 7
uniform float peaks;    // 0..2 = 1
uniform float sun;      // -0.1..0.4 = 0.2
uniform float contours; // 0..1 = 0.35
uniform vec3 dusk;      // = #ff8f6b
uniform vec3 night;     // = #2a2468

float skyline(float x) {
  x += 0.4 * sin(1.7 * x);
  return dot(sin(x * vec3(1, 2.3, 5.9)), vec3(0.6, 0.3, 0.08));
}

// 1 where d is negative, with an edge one pixel soft.
float inside(float d) {
  return clamp(0.5 - d / fwidth(d), 0.0, 1.0);
}

vec4 shader(vec4 color, ShaderParams params) {
  vec2 p = (params.view_pos - 0.5 * resolution) / resolution.y;
  p.y = -p.y;

  float d = distance(p, vec2(0.2, sun)) - 0.11;
  vec3 rgb = mix(dusk, night, smoothstep(-0.1, 0.62, p.y));
  rgb += vec3(0.5, 0.32, 0.12) * exp(-6.0 * max(d, 0.0));
  rgb = mix(rgb, vec3(1.0, 0.95, 0.84), inside(d));

  for (int i = 0; i < ridges; i++) {
    float near = float(i + 1) / float(ridges);
    float x = p.x * (7.0 - 4.0 * near) + near * (41.0 + 0.3 * time);
    float height = peaks * (0.04 + 0.06 * near) * skyline(x);
    float depth = 0.13 - 0.5 * near + height - p.y;

    vec3 land = mix(dusk, night, sqrt(near)) * (1.0 - 0.5 * near);
    land = mix(land, dusk, min(depth, 0.3) * (1.2 - near));
    float band = 48.0 * sqrt(abs(depth + 0.01));
    float line = max(1.0 - abs(fract(band) - 0.5) / fwidth(band), 0.0);
    land += contours * line * dusk * exp(-9.0 * abs(depth));
    rgb = mix(rgb, land, inside(-depth));
  }
  return vec4(rgb, 1.0);
}
