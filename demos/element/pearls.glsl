// Pearls that melt into each other, by ray marching.
float map(vec3 p) {
  float d = length(p) - 0.62;
  for (float i = 0.0; i < 5.0; i++) {
    vec3 centre = sin(iTime * vec3(0.43, 0.57, 0.35) + i * vec3(1.3, 2.5, 3.9)) * vec3(1.15, 0.75, 0.7);
    float other = length(p - centre) - 0.24 - 0.05 * i, overlap = max(0.45 - abs(d - other), 0.0);
    d = min(d, other) - overlap * overlap / 1.8;
  }
  return d;
}

vec3 sky(vec3 ray) { return mix(vec3(0.07, 0.08, 0.17), vec3(0.25, 0.16, 0.36), 0.5 + ray.y); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  float turn = 6.0 * iMouse.x / iResolution.x, pixel = 2.0 / (2.4 * iResolution.y);
  vec3 eye = vec3(0, 0, 3.8), ray = normalize(vec3(2.0 * fragCoord - iResolution.xy, -2.4 * iResolution.y));
  mat2 orbit = mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
  eye.xz *= orbit;
  ray.xz *= orbit;

  // The nearest miss, in pixels, antialiases the silhouette.
  float t = 1.5, miss = 1e9, at = t;
  for (int i = 0; i < 48 && t < 6.0 && miss > 0.1; i++) {
    float d = map(eye + ray * t);
    if (d / (t * pixel) < miss) miss = d / (t * pixel), at = t;
    t += d;
  }
  vec3 p = eye + ray * at;
  vec2 e = vec2(0.002, 0);
  vec3 normal = normalize(vec3(map(p + e.xyy), map(p + e.yxy), map(p + e.yyx)) - map(p));
  float facing = max(-dot(normal, ray), 0.0);
  vec3 sheen = 0.68 + 0.32 * cos(4.5 * facing + 1.5 * normal.y + vec3(2.2, 3.6, 4.6));
  vec3 pearl = sheen * (0.72 + 0.3 * normal.y) + 0.7 * pow(max(dot(reflect(ray, normal), vec3(0.48, 0.8, 0.36)), 0.0), 24.0);
  fragColor = vec4(mix(pearl, sky(ray), smoothstep(0.1, 1.3, miss)), 1.0);
}
