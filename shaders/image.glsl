// Images.
#if ISO_VERTEX && ISO_HAS(FEATURE_IMAGE)
vec2 placeImage() {
  mat2 axes = iso_toWindow * mat2(floats.zw, uintBitsToFloat(rest.xy));
  at.xy = corner;
  toOwn = inverse(axes);
  return toWindow(floats.xy) + axes * corner;
}
#endif
