uniform float trail; // 0..0.99 = 0.93

// Rings of light, over the last frame, a little larger and dimmer.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 centre = iMouse.z > 0.0 ? iMouse.xy : 0.5 * iResolution.xy;
  vec2 p = (fragCoord - centre) / iResolution.y;
  float angle = atan(p.y, p.x);

  vec3 light = vec3(0);
  for (float i = 0.0; i < 7.0; i++) {
    float wave = sin(5.0 * angle + 0.6 * i + iTime) * sin(0.4 * iTime + i);
    float d = length(p) - (0.07 + 0.05 * i) * (1.0 + 0.16 * wave);
    vec3 color = 0.55 + 0.45 * cos(0.75 * i + vec3(0, 1.6, 3.6));
    light += color * color * 0.006 / (abs(d) + 0.002);
  }

  vec2 before = mix(fragCoord, centre, 0.006) / iResolution.xy;
  fragColor = vec4(max(light, trail * texture(iChannel0, before).rgb), 1.0);
}
