// Images: from the atlas, from a texture of their own, or from a layer.
#if ISO_HAS(FEATURE_IMAGE)
#if ISO_VERTEX

vec2 placeImage() {
  vec4 texels = 0.5 * vec4(iso_pair(rest.x), iso_pair(rest.y));
  // Tiles that share a corner get exactly the same numbers for it, and so leave no crack.
  vec2 place = mix(floats.xy, floats.zw, bvec2(corner)), diagonal = floats.zw - floats.xy;
  mat2 axes = mat2(diagonal.x, 0.0, 0.0, diagonal.y);
  if ((part & PART_TURNED) != 0) {
    vec2 size = vec2(texels.z, part >= PART_TURNED_OVER ? -texels.w : texels.w);
    vec2 unit = vec2(dot(diagonal, size), dot(diagonal, turned(size))) / dot(size, size);
    axes = mat2(unit * size.x, turned(unit) * size.y);
    place = floats.xy + axes * corner;
  }
#if ISO_HAS(FEATURE_CORNERS)
  if ((part & PART_TURNED_OVER) == PART_CORNERS) {
    vec4 top = iso_fetchFloats(int(rest.x)), bottom = iso_fetchFloats(int(rest.x) + 1);
    vec4 row = mix(top, bottom, bvec4(corner.y));
    place = mix(row.xy, row.zw, bvec2(corner.x));
    axes = mat2(top.zw - top.xy, bottom.xy - top.xy);
    texels = iso_fetchFloats(int(rest.x) + CORNERS_TEXELS_SHOWN);
    texels.zw -= texels.xy;
    words.xy = rest.xy;
  }
#endif
  place = toWindow(place);
  toOwn = inverse(iso_toWindow * axes);
  vec2 perTexel = 1.0 / vec2(textureSize(u_image, 0)), shown = texels.zw * perTexel;
  at.xy = texels.xy * perTexel + shown * corner;
  // At a whole scale, pixel art is put on whole pixels, where no texel blends with the next. At others only its borders
  // are, so that it meets such a neighbour without a crack.
  vec2 scale = 1.0 / ((abs(toOwn[0]) + abs(toOwn[1])) * texels.zw), error = abs(scale - round(scale)) * texels.zw;
  vec2 slant = min(abs(toOwn[0]), abs(toOwn[1])) / max(abs(toOwn[0]), abs(toOwn[1]));
  toOwn = mat2(toOwn[0] * shown, toOwn[1] * shown);
  if ((part & PART_STEADY) != 0 && slant.x + slant.y < 1e-5) {
    vec2 whole = round(place - vec2(1.0, iso_flip.x) / 64.0);
    if (error.x + error.y > 0.02) at.xy += toOwn * (whole - place);
    place = whole;
  }
  if (texels.z == 0.0) {
    at.xy = (place + 2.0 * texels.xy) * perTexel;
    toOwn = mat2(perTexel.x, 0.0, 0.0, perTexel.y);
  }
  return place;
}

#else

// `region` is what a shader may sample, and `border` the coverage of an antialiased one.
vec4 iso_image(vec2 uv, int part, bool isImage, inout vec4 region, inout float border) {
#if ISO_HAS(FEATURE_STEADY | FEATURE_FRAMED)
  vec2 size = vec2(textureSize(u_image, 0)), at = uv * size;
  vec2 perPixel = sqrt(dFdx(at) * dFdx(at) + dFdy(at) * dFdy(at) + 1e-12), edge = floor(at + 0.5);
  if ((part & PART_STEADY) != 0) uv = (edge + clamp((at - edge) / min(perPixel, 1.0), -0.5, 0.5)) / size;
#endif
#if ISO_HAS(FEATURE_FRAMED)
  if (isImage && (part & PART_FRAMED) != 0) {
    vec4 frame = iso_fetchFloats(int(iso_words.y) + CORNERS_FRAME);
    vec2 inside = clamp(min(at - frame.xy, frame.zw - at) / perPixel + 0.5, 0.0, 1.0);
    if (iso_words.z != 0u) border = inside.x * inside.y;
    // Half a texel in, except at the texture's own edge, where there is no neighbour.
    vec4 limits = vec4(floor(frame.xy + 0.01) + 0.5, ceil(frame.zw - 0.01) - 0.5);
    region = mix(limits, frame, bvec4(equal(frame.xy, vec2(0.0)), equal(frame.zw, size))) / size.xyxy;
    vec2 taps = clamp(round(perPixel), 1.0, 8.0), spacing = perPixel / (taps * size);
    vec4 sum = vec4(0.0);
    // The limits of a very thin region cross, where clamp() is undefined.
    for (float y = 0.5 - 0.5 * taps.y; y < 0.5 * taps.y; y++)
      for (float x = 0.5 - 0.5 * taps.x; x < 0.5 * taps.x; x++)
        sum += textureLod(u_image, min(max(uv + vec2(x, y) * spacing, region.xy), region.zw), 0.0);
    return sum / (taps.x * taps.y);
  }
#endif
  return textureLod(u_image, uv, 0.0);
}

#endif
#endif
