// Each ball adds to one field, and the surface is where the field is 1.
const int COUNT = 12;

uniform shd_uniforms {
  vec3 balls[COUNT]; // centre and radius
  vec3 colors[COUNT];
};

vec4 shader(vec4 color, ShaderParams params) {
  float field = 0.0, weights = 0.0;
  vec2 slope = vec2(0);
  vec3 paint = vec3(0);
  for (int i = 0; i < COUNT; i++) {
    vec2 away = (params.view_pos - balls[i].xy) / balls[i].z;
    float share = exp(1.4 * (1.0 - dot(away, away)));
    field += share;
    slope += share * away;
    paint += colors[i] * (share + 1e-9);
    weights += share + 1e-9;
  }
  paint /= weights;

  // For a lone ball this is a sphere's normal.
  float height = sqrt(max(log(max(field, 1e-9)) / 1.4, 0.0));
  vec3 normal = normalize(vec3(slope / max(field, 1e-9), height + 1e-4));
  vec3 light = normalize(vec3(-0.45, -0.65, 0.6));
  float rim = pow(1.0 - normal.z, 2.0);
  vec3 surface = paint * (0.42 + 0.62 * smoothstep(-0.5, 1.0, dot(normal, light)));
  surface += rim * mix(paint, vec3(1), 0.3) * (0.25 + 0.45 * max(normal.y, 0.0));
  surface += 0.75 * pow(max(reflect(-light, normal).z, 0.0), 36.0);

  float inside = clamp((field - 1.0) / max(fwidth(field), 1e-6) + 0.5, 0.0, 1.0);
  vec4 glow = vec4(paint, 0.6) * 0.3 * pow(min(field, 1.0), 0.45);
  return mix(glow, vec4(surface, 1), inside);
}
