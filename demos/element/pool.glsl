// Image: tiles, seen through the water of buffer A.
float heightAt(vec2 p) { return texture(iChannel0, p / iResolution.xy).x; }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 e = vec2(1, 0), p = fragCoord;
  vec4 near = vec4(heightAt(p + e), heightAt(p + e.yx), heightAt(p - e), heightAt(p - e.yx));
  vec2 slope = near.xy - near.zw, tile = (p + 7.0 * slope) / 34.0, edge = 0.5 - abs(fract(tile) - 0.5);
  float shade = fract(dot(floor(tile), vec2(0.381, 0.737)));
  vec3 color = mix(vec3(0.05, 0.42, 0.58), vec3(0.2, 0.72, 0.72), 0.25 * shade + 0.75 * p.y / iResolution.y);
  color = mix(color + 0.2, color, smoothstep(0.015, 0.06, min(edge.x, edge.y)));
  float focus = 4.0 * heightAt(p) - dot(near, vec4(1));
  fragColor = vec4(color * (1.0 + 1.4 * focus) + 0.5 * smoothstep(0.15, 0.9, slope.x - slope.y), 1.0);
}
