// Glyphs from the atlases.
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
uniform sampler2D iso_glyphs;

// Returns the coverage. `part` is known only under ISO_WORDS.
float iso_glyph(vec2 p, int part, inout vec4 color) { return textureLod(iso_glyphs, p, 0.0).r; }
#endif
#endif
