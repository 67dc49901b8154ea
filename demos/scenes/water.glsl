// Looks at the pond's bed through the height field.
uniform sampler2D field;
uniform sampler2D bed;

vec4 shader(vec4 color, ShaderParams params) {
  vec2 uv = params.screen_uv, cell = 1.0 / vec2(textureSize(field, 0));
  vec4 around = vec4(texture(field, uv + vec2(cell.x, 0)).r, texture(field, uv + vec2(0, cell.y)).r,
                     texture(field, uv - vec2(cell.x, 0)).r, texture(field, uv - vec2(0, cell.y)).r);
  vec2 slope = around.xy - around.zw;
  // A crest is a lens, which gathers light on the bed.
  float focus = 4.0 * texture(field, uv).r - dot(around, vec4(1));

  vec3 seen = texture(bed, uv + 9.0 * slope * cell).rgb * vec3(0.86, 0.98, 1.0) * (1.0 + clamp(2.2 * focus, -0.35, 0.9));
  vec3 normal = normalize(vec3(-slope, 0.9));
  float sun = pow(max(dot(normal, normalize(vec3(-0.22, -0.3, 1))), 0.0), 160.0);
  float sky = smoothstep(0.0, 0.5, -normal.y);
  vec2 fromCentre = uv - 0.5;
  return vec4(mix(seen, vec3(0.75, 0.92, 1), 0.3 * sky) * (1.0 - 0.9 * dot(fromCentre, fromCentre)) + 0.7 * sun, 1);
}
