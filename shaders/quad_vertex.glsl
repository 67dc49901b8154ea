// Fetches a quad's record by gl_VertexID and places one of its four corners.

// Rasterisers may snap vertices to 1/16 pixel; quads reach this much further, in pixels, to lose no coverage.
const float SNAP = 0.04;
// The filter's width, in pixels, with antialiasing off.
const float HARD_FILTER = 1.0 / 256.0;

vec2 corner; // (0, 0) to (1, 1)
vec2 offset; // of the stream in the window
uvec4 first, rest; // the quad's two texels
vec4 floats;          // the first, as floats
int part;
float filterWidth;
// Handed on to whichever varyings this variant has.
vec4 axes, origin, shape;
vec3 hole;
vec2 uv;
ivec2 table;

vec2 toWindow(vec2 stream) { return iso_toWindow * stream + offset; }
vec2 turned(vec2 v) { return vec2(-v.y, v.x); }

#if ISO_HAS(FEATURE_BOX | FEATURE_PARTS)
// Half size and radius in filter widths. Corners too small for the fragment stage's estimate give up their area instead.
vec3 filteredBox(vec2 size, float radius) {
  vec3 box = vec3(size, radius) / filterWidth;
  if (box.z > 0.6) return box;
  return vec3(box.x - 0.2146 * box.z * box.z / max(box.y, 1e-9), box.y, 0.0);
}

#if ISO_HAS(FEATURE_PARTS)
// A corner of an octagon. Parts that share a corner compute it alike, so they leave no crack.
vec2 octagonCorner(int index, vec2 size, vec2 inset) {
  int quadrant = index >> 1 & 3;
  vec2 side = vec2(quadrant == 0 || quadrant == 3 ? 1.0 : -1.0, quadrant < 2 ? 1.0 : -1.0);
  return side * (size - (((index ^ quadrant) & 1) == 0 ? inset : inset.yx));
}

vec2 partCorner(vec2 size, float radius, float thickness, float pad) {
  ivec2 which = ivec2(corner);
  int index = part - PART_FIRST_BORDER + which.x;
  if (part >= PART_FIRST_INNER) {
    int band = part - PART_FIRST_INNER + which.y;
    index = which.x == 0 ? 1 - band : 2 + band;
  } else if (which.y == 0) {
    return octagonCorner(index, size + pad, vec2(0.0, 0.5857 * (radius + pad)));
  }
  vec2 inner = max(size - thickness - pad, 0.0);
  return octagonCorner(index, inner, vec2(0.0762, 0.6174) * max(radius - thickness - pad, 0.0));
}
#endif

vec2 placeBox() {
  vec2 centre = toWindow(floats.xy), along = iso_toWindow * floats.zw;
  vec2 size = vec2(length(along), uintBitsToFloat(rest.x) * iso_scale);
  along /= size.x;
  vec2 rounding = iso_pair(rest.y) * (min(size.x, abs(size.y)) / 65535.0);
#if ISO_HAS(FEATURE_PARTS)
  if (size.y < 0.0) {
    // The stroke has been scaled with the rest, and is given its own width back.
    float growth = (rounding.y > 0.0 ? 0.5 * rounding.y : -size.y) * (1.0 / iso_scale - 1.0);
    size = abs(size) + vec2(rest.y != 0u, 1.0) * growth;
    rounding = vec2((rest.y & 0xffffu) > 1u ? rounding.x + growth : 0.0, rounding.y / iso_scale);
  }
#endif
  vec2 slope = abs(along);
  float pad = 0.5 * filterWidth * (slope.x + slope.y) + SNAP;
  vec2 local = (2.0 * corner - 1.0) * (size + pad);
#if ISO_HAS(FEATURE_PARTS)
  if (part != 0) local = partCorner(size, rounding.x, rounding.y, 0.7072 * filterWidth + SNAP);
#endif
  axes = vec4(along.x, -along.y, along.y, along.x) / filterWidth;
  origin = vec4(centre, max(slope.x, slope.y), max(min(slope.x, slope.y), 1e-4));
  shape = vec4(filteredBox(size, rounding.x), filterWidth);
#if ISO_HAS(FEATURE_RING)
  if (rounding.y > 0.0) hole = filteredBox(max(size - rounding.y, 0.0), max(rounding.x - rounding.y, 0.0));
#endif
  return centre + along * local.x + turned(along) * local.y;
}
#endif

// The window vectors of one unit along x and along y, for a grid or a glyph.
mat2 placedAxes() {
  return iso_toWindow * mat2(floats.zw, (part & PART_MIRRORED) == 0 ? turned(floats.zw) : -turned(floats.zw));
}

#if ISO_HAS(FEATURE_CELLS | FEATURE_SPAN | FEATURE_LINE)
vec2 placeCells(bool whole, vec2 start, float unit) {
  mat2 toWindowAxes = whole ? placedAxes() : iso_toWindow * unit;
  int cellShift = int(rest.y >> 24);
  ivec2 size = ivec2(rest.y & 0xfffu, rest.y >> 12 & 0xfffu);
  shape = whole ? vec4(0, 0, size) : vec4(iso_pair(first.z), iso_pair(first.w));
  int stride = whole ? ((size.x - 1) >> cellShift) + 1 : int(rest.y & 0xffffffu);
  ivec2 firstCell = ivec2(shape.xy) >> cellShift;
  table = ivec2(int(rest.x) - firstCell.y * stride - firstCell.x, stride);

  float pixelsPerUnit = length(toWindowAxes[0]);
  axes = vec4(transpose(toWindowAxes)) / (pixelsPerUnit * pixelsPerUnit);
  origin = vec4(toWindow(start), pixelsPerUnit / filterWidth, float(1 << cellShift));
  return origin.xy + toWindowAxes * (mix(shape.xy, shape.zw, corner) + (2.0 * corner - 1.0) * (2.0 * SNAP / pixelsPerUnit));
}
#endif

#if ISO_HAS(FEATURE_GLYPH)
vec2 placeGlyph() {
  vec2 texels = iso_pair(rest.y) * corner;
  uv = (iso_pair(rest.x) + texels + 0.5) / float(GLYPH_ATLAS_SIZE);
  return toWindow(floats.xy) + placedAxes() * texels;
}
#endif

#if ISO_HAS(FEATURE_FIELD)
vec2 placeField() {
  table.x = int(rest.x);
  axes = vec4(mat2(iso_fetchFloats(table.x)) * iso_toStream);
  origin = vec4(toWindow(0.5 * (floats.xy + floats.zw)), filterWidth, 0.0);
  shape = iso_fetchFloats(table.x + 1);
  return toWindow(mix(floats.xy, floats.zw, bvec2(corner)));
}
#endif

#if ISO_HAS(FEATURE_IMAGE)
vec2 placeImage() {
  uv = corner;
  return toWindow(floats.xy + floats.zw * corner.x + uintBitsToFloat(rest.xy) * corner.y);
}
#endif

#if ISO_PAINTS
vec2 readPaint(int paint) {
  mat2 toPaint = mat2(iso_fetchFloats(paint)) * iso_toStream;
  vec4 placing = iso_fetchFloats(paint + 1);
  ivec4 about = ivec4(iso_fetch(paint + 2));
  iso_paintAxes = vec4(toPaint);
  iso_paintOrigin = vec4(placing.xy - toPaint * iso_windowOffset, placing.zw);
  bool many = about.z > INLINE_STOPS;
  iso_stopColors = many ? uvec4(about.wz, 0, 0) : iso_fetch(paint + 3);
  iso_stopOffsets = many ? vec4(-1.0) : iso_fetchFloats(paint + 4);
  return paint == 0 ? vec2(-1.0, 0.0) : vec2(about.xy);
}
#endif

#if ISO_HAS(FEATURE_CLIP)
vec2 readClip(int clip) {
  iso_clipRect = clip == 0 ? vec4(-1e9, -1e9, 1e9, 1e9) : iso_fetchFloats(clip);
  iso_clipBox = iso_fetchFloats(clip + 1);
  return clip == 0 ? vec2(0.0) : iso_fetchFloats(clip + 2).xy;
}
#endif

void main() {
  corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
#if ISO_KINDS == 0
  // With no kind of quad, the program paints the whole window white.
  iso_color = vec4(1.0);
  gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
#else
  int texel = iso_firstTexel + (gl_VertexID >> 2 << 1);
  first = iso_fetch(texel);
  floats = uintBitsToFloat(first);
  rest = iso_fetch(texel + 1);
  int kind = int(rest.w) & META_KIND_MASK, style = int(rest.w >> META_STYLE_SHIFT);
  part = int(rest.w) >> META_PART_SHIFT & 15;
  axes = origin = shape = vec4(0.0);
  hole = vec3(0.0);
  uv = vec2(0.0);
  table = ivec2(0);

#if ISO_HAS(FEATURE_STYLE)
  vec4 styling = iso_fetchFloats(style + STYLE_OFFSET);
#else
  vec4 styling = vec4(0.0, 0.0, 1.0, 1.0);
#endif
  bool hard = styling.z == 0.0;
  filterWidth = hard ? (kind == KIND_FIELD ? 1.0 : HARD_FILTER) : styling.z;
  // A hard edge that runs through a pixel's centre is moved off it, so that exactly one side owns the pixel.
  offset = iso_windowOffset - (hard ? vec2(3.0, 2.0 * iso_flip.x) * HARD_FILTER : vec2(0.0));

  vec2 position = vec2(0.0);
#if ISO_HAS(FEATURE_BOX | FEATURE_PARTS)
  if (ISO_IS(kind, KIND_BOX)) position = placeBox();
#endif
#if ISO_HAS(FEATURE_CELLS | FEATURE_SPAN | FEATURE_LINE)
  vec4 grid = vec4(floats.xy, max(styling.z, 1.0), 0.0);
#if ISO_HAS(FEATURE_LINE)
  if (ISO_IS(kind, KIND_LINE)) grid = iso_fetchFloats(int(first.x));
  if (ISO_IS(kind, KIND_LINE)) hole.x = grid.w < 0.0 ? -grid.w : grid.w * iso_scale;
#endif
  if ((kind >= KIND_CELLS && kind <= KIND_GRID) || kind == KIND_LINE) position = placeCells(kind == KIND_GRID, grid.xy, grid.z);
  if (kind == KIND_GRID) kind = KIND_CELLS;
#endif
#if ISO_HAS(FEATURE_GLYPH)
  if (ISO_IS(kind, KIND_GLYPH)) position = placeGlyph();
#endif
#if ISO_HAS(FEATURE_FIELD)
  if (ISO_IS(kind, KIND_FIELD)) position = placeField();
#endif
#if ISO_HAS(FEATURE_IMAGE)
  if (ISO_IS(kind, KIND_IMAGE)) position = placeImage();
#endif
  gl_Position = vec4(position * iso_toClipSpace - 1.0, 0.0, 1.0);

  iso_color = iso_premultiplied(iso_straightColor(rest.z));
  vec2 gain = styling.w * iso_opacity * vec2(1.0, (int(rest.w) & META_ADD) == 0 ? 1.0 : 1.0 - iso_sharesAdd);
#if ISO_LATE_GAIN
  iso_gain = gain;
#else
  iso_color *= gain.xxxy;
#endif
#ifdef ISO_RECORD
  iso_record = ivec4(kind, table, style << 4 | part | (hard ? -0x80000000 : 0));
#endif
#ifdef ISO_FRAME
  iso_axes = axes;
  iso_origin = origin;
  iso_shape = shape;
#endif
#if ISO_HAS(FEATURE_RING | FEATURE_LINE)
  iso_hole = hole;
#endif
#ifdef ISO_UV
  iso_uv = uv;
#endif
#if ISO_SHADER
  iso_local = mat2(iso_fetchFloats(style + STYLE_LINEAR)) * (iso_toStream * (position - iso_windowOffset)) + styling.xy;
#endif
#if ISO_PAINTS || ISO_HAS(FEATURE_CLIP)
  ivec2 links = ivec2(iso_fetch(style + STYLE_LINKS).xy);
  iso_extra = vec4(0.0);
#endif
#if ISO_PAINTS
  iso_extra.zw = readPaint(links.x);
#endif
#if ISO_HAS(FEATURE_CLIP)
  iso_extra.xy = readClip(links.y);
#endif
#endif
}
