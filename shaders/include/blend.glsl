// Colour mixing. Hue, saturation and value all run from 0 to 1. The vec4 forms keep the base's alpha.
vec3 rgb_to_hsv(vec3 rgb) {
  float value = max(rgb.r, max(rgb.g, rgb.b)), chroma = value - min(rgb.r, min(rgb.g, rgb.b));
  vec3 sector = (rgb.gbr - rgb.brg) / max(chroma, 1e-10) + vec3(0.0, 2.0, 4.0);
  float sixths = value == rgb.r ? sector.x : value == rgb.g ? sector.y : sector.z;
  return vec3(fract(sixths / 6.0), chroma / max(value, 1e-10), value);
}

vec3 hsv_to_rgb(vec3 hsv) {
  vec3 k = mod(vec3(5.0, 3.0, 1.0) + 6.0 * hsv.x, 6.0);
  return hsv.z * (1.0 - hsv.y * clamp(min(k, 4.0 - k), 0.0, 1.0));
}

vec3 hue(vec3 base, vec3 tint) { return hsv_to_rgb(vec3(rgb_to_hsv(tint).x, rgb_to_hsv(base).yz)); }

vec3 overlay(vec3 base, vec3 blend) {
  return mix(2.0 * base * blend, 1.0 - 2.0 * (1.0 - base) * (1.0 - blend), greaterThan(base, vec3(0.5)));
}

// As CSS's soft-light.
vec3 softlight(vec3 base, vec3 blend) {
  vec3 lit = mix(((16.0 * base - 12.0) * base + 4.0) * base, sqrt(max(base, 0.0)), greaterThan(base, vec3(0.25)));
  return base + (2.0 * blend - 1.0) * mix(base * (1.0 - base), lit - base, greaterThan(blend, vec3(0.5)));
}

vec4 hue(vec4 base, vec4 tint) { return vec4(hue(base.rgb, tint.rgb), base.a); }
vec4 overlay(vec4 base, vec4 blend) { return vec4(overlay(base.rgb, blend.rgb), base.a); }
vec4 softlight(vec4 base, vec4 blend) { return vec4(softlight(base.rgb, blend.rgb), base.a); }
