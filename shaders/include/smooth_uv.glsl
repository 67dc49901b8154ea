// For a linearly filtered texture: nearest-neighbour, but blended over one pixel where texels meet.
vec2 smooth_uv(vec2 uv, vec2 texture_size) {
  vec2 texel = uv * texture_size, border = floor(texel + 0.5);
  return (border + clamp((texel - border) / max(fwidth(texel), 1e-6), -0.5, 0.5)) / texture_size;
}
