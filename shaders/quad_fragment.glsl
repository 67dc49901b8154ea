// A fragment is its paint, through the user's shader, times its coverage.
uniform sampler2D iso_glyphs;
uniform usampler2D iso_outerRecords;
out vec4 iso_fragment;

float iso_clipCoverage(vec2 device) {
  float coverage = 1.0;
#if ISO_HAS(FEATURE_CLIP)
  vec2 stream = iso_toStream * (gl_FragCoord.xy - iso_windowOffset);
  coverage = iso_clipBoxes(stream, iso_scale, iso_clipRect, iso_clipBox, iso_extra.x);
#endif
#if ISO_HAS(FEATURE_CLIP_PATH)
  coverage = min(coverage, iso_clipPaths(iso_records, int(iso_extra.y), stream, iso_scale));
#endif
#if ISO_HAS(FEATURE_OUTER_CLIP)
  coverage = min(coverage, iso_clipBoxes(device, 1.0, iso_view[5], iso_view[6], iso_view[7].x));
#endif
#if ISO_HAS(FEATURE_OUTER_CLIP_PATH)
  coverage = min(coverage, iso_clipPaths(iso_outerRecords, int(iso_view[7].y), device, 1.0));
#endif
  return coverage;
}

void main() {
  vec4 color = iso_color;
  float coverage = 1.0;
  vec2 device = vec2(gl_FragCoord.x, gl_FragCoord.y * iso_flip.x + iso_flip.y);
#ifdef ISO_RECORD
  int kind = iso_record.x, part = iso_record.w & 15;
#endif
#ifdef ISO_FRAME
  vec2 p = mat2(iso_axes) * (gl_FragCoord.xy - iso_origin.xy);
#endif
#if ISO_SHADER || ISO_SHAPES
  u_texture_size = vec2(textureSize(u_image, 0));
  v_uv = vec2(0.0);
#endif
#if ISO_PAINTS
  color *= iso_paintColor();
#endif

#if ISO_HAS(FEATURE_BOX)
  if (ISO_IS(kind, KIND_BOX)) coverage = iso_boxCoverage(p);
#endif
#if ISO_HAS(FEATURE_CELLS | FEATURE_SPAN | FEATURE_LINE)
  // Quads reach a little past their rectangles; each pixel belongs to the one rectangle that holds its centre.
  bool owned = all(greaterThanEqual(p, iso_shape.xy)) && all(lessThan(p, iso_shape.zw));
#endif
#if ISO_HAS(FEATURE_SPAN)
  if (ISO_IS(kind, KIND_SPAN)) coverage = float(owned);
#endif
#if ISO_HAS(FEATURE_CELLS | FEATURE_LINE)
  vec2 cell = floor(clamp(p, iso_shape.xy, iso_shape.zw - 0.5) / iso_origin.w), within = p - cell * iso_origin.w;
  int head = iso_record.y + int(cell.y) * iso_record.z + int(cell.x);
#endif
#if ISO_HAS(FEATURE_CELLS)
  if (ISO_IS(kind, KIND_CELLS))
    coverage = float(owned) * iso_cellCoverage(iso_records, head, within, iso_origin.z, (part & PART_EVEN_ODD) != 0);
#endif
#if ISO_HAS(FEATURE_LINE)
  if (ISO_IS(kind, KIND_LINE)) coverage = float(owned) * iso_lineCoverage(head, within, iso_origin.z, iso_hole.x);
#endif
#if ISO_HAS(FEATURE_GLYPH)
  if (ISO_IS(kind, KIND_GLYPH)) coverage = textureLod(iso_glyphs, iso_uv, 0.0).r;
#endif
#if ISO_HAS(FEATURE_STYLE)
  if (iso_record.w < 0) coverage = step(0.5, coverage);
#endif
#if ISO_HAS(FEATURE_FIELD)
  uvec4 about = uvec4(0);
  float d = 0.0;
  if (ISO_IS(kind, KIND_FIELD)) {
    about = iso_fetch(iso_record.y + 2);
    d = iso_fieldDistance(p, int(about.w));
  }
  float change = fwidth(d);
  if (ISO_IS(kind, KIND_FIELD)) coverage = iso_fieldCoverage(p, d, change, about, color);
#endif
#if ISO_HAS(FEATURE_IMAGE)
  vec2 size = vec2(textureSize(u_image, 0)), steady = smooth_uv(iso_uv, size);
  vec2 uv = part == PART_LAYER ? gl_FragCoord.xy / size : part == PART_STEADY ? steady : iso_uv;
  if (ISO_IS(kind, KIND_IMAGE)) color *= textureLod(u_image, uv, 0.0);
#endif
  coverage *= iso_clipCoverage(device);

#if ISO_SHADER
  ShaderParams params;
  params.view_pos = iso_local;
  params.uv = v_uv = kind == KIND_IMAGE ? iso_uv : vec2(0.0);
  params.uv_min = vec2(0.0);
  params.uv_max = vec2(kind == KIND_IMAGE);
  params.screen_uv = 0.5 * device * iso_toClipSpace;
  params.attributes = iso_fetchFloats((iso_record.w >> 4 & 0xffffff) + STYLE_ATTRIBUTES);
  color = iso_shader(color, params);
  // A NaN from the user's code must not spread to pixels outside the shape.
  if (coverage <= 0.0) color = vec4(0.0);
#endif
#if ISO_HAS(FEATURE_DISCARD)
  if (coverage < iso_leastCoverage) discard;
#endif
#if ISO_LATE_GAIN
  color *= iso_gain.xxxy;
#endif
  iso_fragment = color * coverage;
}
