// Glyphs from the atlases. Bit 1 of a quad's part says that it is from the atlas of rasters.
#if ISO_HAS(FEATURE_GLYPH)
#if ISO_VERTEX
vec2 placeGlyph() {
  vec2 texels = iso_pair(rest.y) * corner;
  mat2 axes = placedAxes();
  at.xy = (iso_pair(rest.x) + texels + 0.5) / float(GLYPH_ATLAS_SIZE);
  toOwn = transpose(axes) / (dot(axes[0], axes[0]) * float(GLYPH_ATLAS_SIZE));
  return toWindow(floats.xy) + axes * texels;
}
#else
uniform sampler2D iso_glyphs, iso_rasters;

// Returns the coverage. `part` is known only under ISO_WORDS.
float iso_glyph(vec2 p, int part, inout vec4 color) {
#if ISO_HAS(FEATURE_RASTER)
  if (part > 1) {
    // Plain ink is coverage in red, with no alpha.
    vec4 ink = textureLod(iso_rasters, p * float(GLYPH_ATLAS_SIZE) / vec2(textureSize(iso_rasters, 0)), 0.0);
    if (ink.a > 0.0) color = ink * (color.a / ink.a);
    return max(ink.r, ink.a);
  }
#endif
  return textureLod(iso_glyphs, p, 0.0).r;
}
#endif
#endif
