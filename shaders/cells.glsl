// Coverage of an outline from the pieces in one cell. src/geometry/cells.h gives the texels' layout.
#if ISO_HAS(FEATURE_CELLS | FEATURE_CLIP_PATH | FEATURE_OUTER_CLIP_PATH)

// `within` is the pixel's centre in grid units from the cell's corner, and `sharpness` filter widths per unit.
float iso_cellCoverage(usampler2D records, int texel, vec2 within, float sharpness, bool evenOdd) {
  vec2 centre = (within + 1.0) * sharpness;
  float scale = sharpness / 1024.0, winding = 0.0;
  for (int link = 1; link != 0; texel += link) {
    uvec4 piece = iso_fetchFrom(records, texel);
    link = int(piece.w >> 8);
    vec2 q0 = iso_pair(piece.x) * scale - centre, q1 = iso_pair(piece.y) * scale - centre;
    vec2 q2 = iso_pair(piece.z) * scale - centre;
    vec2 b = q1 - q0, a = q2 - q1 - b;

    // The piece's ends held to the pixel, and the parameters at which it reaches those coordinates.
    vec4 held = clamp(vec4(q0, q2), -0.5, 0.5), c = held - q0.xyxy;
    vec4 t = min(abs(c) / (abs(b.xyxy) + sqrt(max(b.xyxy * b.xyxy + a.xyxy * c, 0.0)) + 1e-20), 1.0);
    // Where it enters and leaves the pixel's columns, within the pixel's rows.
    vec2 span = min(max(t.xz, t.y), t.w);
    vec4 e = clamp(q0.xyxy + span.xxyy * (2.0 * b.xyxy + span.xxyy * a.xyxy), -0.5, 0.5);
    winding += (e.y - held.y) * (0.5 - e.x) + (e.w - e.y) * (0.5 - 0.5 * (e.x + e.z)) + (held.w - e.w) * (0.5 - e.z);

    // What lies left of the cell counts as running along its left side.
    winding += ((piece.w & 2u) != 0u ? 0.5 - held.w : 0.0) - ((piece.w & 1u) != 0u ? 0.5 - held.y : 0.0);
    winding += float(int(piece.w << 24) >> 26);
  }
  return evenOdd ? abs(winding - 2.0 * round(0.5 * winding)) : min(abs(winding), 1.0);
}
#endif

#if ISO_HAS(FEATURE_LINE)
// `gap` leads from the pixel's centre to a centre line, in pixels.
float iso_passCoverage(vec2 gap, float halfWidth) {
  float away = length(gap);
  vec2 normal = abs(gap) / max(away, 1e-6);
  vec2 slope = away < 1e-6 ? vec2(1.0, 1e-4) : vec2(max(normal.x, normal.y), max(min(normal.x, normal.y), 1e-4));
  vec2 sides = iso_edges(halfWidth + vec4(away, -away, 0.0, 0.0), slope).xy;
  return sides.x + sides.y;
}

// Coverage of a stroke round the straight pieces in one cell: by its nearest pass, and by one on the pixel's other side.
float iso_lineCoverage(int texel, vec2 within, float pixelsPerUnit, float halfWidth) {
  vec2 centre = (within + 1.0) * 1024.0;
  // Each is a gap and its square.
  vec3 nearest = vec3(1e5, 0.0, 1e10), opposite = nearest;
  float toPixels = pixelsPerUnit / 1024.0, deep = max(halfWidth - 0.7072, 0.0) / toPixels;
  for (int link = 1; link != 0; texel += link) {
    uvec4 piece = iso_fetch(texel);
    vec2 from = iso_pair(piece.x) - centre, along = iso_pair(piece.z) - iso_pair(piece.x);
    vec2 gap = from + along * clamp(-dot(from, along) / max(dot(along, along), 1.0), 0.0, 1.0);
    vec3 found = vec3(gap, dot(gap, gap)), farther = found.z < nearest.z ? nearest : found;
    if (dot(gap, nearest.xy) < 0.0 && (found.z < nearest.z || found.z < opposite.z)) opposite = farther;
    if (found.z < nearest.z) nearest = found;
    link = nearest.z < deep * deep ? 0 : int(piece.w >> 8);
  }
  float other = dot(nearest.xy, opposite.xy) < -0.5 * sqrt(nearest.z * opposite.z) ? iso_passCoverage(opposite.xy * toPixels, halfWidth) : 0.0;
  return min(iso_passCoverage(nearest.xy * toPixels, halfWidth) + other, 1.0);
}
#endif
