uniform float exposure; // 0.2..4 = 1.4

// Shows the light that Buffer A has gathered.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec3 light = texture(iChannel0, fragCoord / iResolution.xy).rgb;
  vec3 night = vec3(0.04, 0.04, 0.1);
  fragColor = vec4(night + 1.0 - exp(-exposure * light), 1.0);
}
