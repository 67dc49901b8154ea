// Coverage of an outline from the pieces in one cell. src/geometry/pieces.h gives the texels' layout.
#if ISO_HAS(FEATURE_CELLS | FEATURE_CLIP_PATH | FEATURE_OUTER_CLIP_PATH)

// `within` is the pixel's centre in grid units from the cell's corner, and `sharpness` filter widths per unit.
float iso_cellCoverage(usampler2D records, int texel, vec2 within, float sharpness, float evenOdd) {
  float scale = sharpness / 1024.0, winding = 0.0;
  vec2 corner = (within + float(PIECE_MARGIN)) * 1024.0 - 0.5 / scale;
  for (int link = 1; link != 0; texel += link) {
    uvec4 piece = iso_fetchFrom(records, texel);
    link = int(ISO_SHIFTED(piece.w, LINK_SHIFT));
    // The pixel is the unit square.
    vec2 q0 = (iso_pair(piece.x) - corner) * scale, q1 = (iso_pair(piece.y) - corner) * scale;
    vec2 q2 = (iso_pair(piece.z) - corner) * scale;
    vec2 b = q1 - q0, a = q2 - q1 - b;

    // The piece's ends held to the pixel, and the parameters at which it reaches those coordinates.
    vec4 held = clamp(vec4(q0, q2), 0.0, 1.0), c = held - q0.xyxy;
    vec4 t = clamp(abs(c) / (abs(b.xyxy) + 1e-20 + sqrt(max(b.xyxy * b.xyxy + a.xyxy * c, 0.0))), 0.0, 1.0);
    // Where it enters and leaves the pixel's columns, within the pixel's rows.
    vec2 span = min(max(t.xz, t.y), t.w);
    vec4 e = clamp(q0.xyxy + span.xxyy * (2.0 * b.xyxy + span.xxyy * a.xyxy), 0.0, 1.0);
    winding += (e.y - held.y) * (1.0 - e.x) + (e.w - e.y) * (1.0 - 0.5 * (e.x + e.z)) + (held.w - e.w) * (1.0 - e.z);

    // What lies left of the cell counts as running along its left side.
    winding += float(int(piece.w) & 2) * 0.5 * (1.0 - held.w) - float(int(piece.w) & 1) * (1.0 - held.y);
    winding += ISO_SHIFTED((piece.w ^ 128u) & 255u, BACKDROP_SHIFT) - 32.0;
  }
  return min(abs(winding - evenOdd * 2.0 * round(0.5 * winding)), 1.0);
}
#endif

#if ISO_HAS(FEATURE_LINE)
// `gap` leads from the pixel's centre to a centre line, in pixels.
float iso_passCoverage(vec2 gap, float halfWidth) {
  float away = length(gap);
  vec2 sides = iso_edges(vec2(halfWidth, -halfWidth) - away, min(abs(gap.x), abs(gap.y)) / (away + 1e-6));
  return sides.x - sides.y;
}

// Coverage of a stroke round the pieces in one cell: by its nearest pass, and by one on the pixel's other side.
float iso_lineCoverage(int texel, vec2 within, float pixelsPerUnit, float halfWidth) {
  vec2 centre = (within + float(PIECE_MARGIN)) * 1024.0;
  // Each is a gap and its square.
  vec3 nearest = vec3(1e5, 0.0, 1e10), opposite = nearest;
  float toPixels = pixelsPerUnit / 1024.0, deep = max(halfWidth - 0.7072, 0.0) / toPixels;
  for (int link = 1; link != 0; texel += link) {
    uvec4 piece = iso_fetch(texel);
    vec2 from = iso_pair(piece.x) - centre, along = iso_pair(piece.z) - iso_pair(piece.x);
    float t = clamp(-dot(from, along) / (dot(along, along) + 1.0), 0.0, 1.0);
#if ISO_HAS(FEATURE_CURVED)
    // Pieces bend so little that one Newton step from the chord finds the nearest point.
    vec2 b = 2.0 * (iso_pair(piece.y) - iso_pair(piece.x)), a = along - b, tangent = b + 2.0 * t * a;
    t = clamp(t - dot(from + t * (b + t * a), tangent) / (dot(tangent, tangent) + 1.0), 0.0, 1.0);
    along = b + t * a;
#endif
    vec2 gap = from + along * t;
    vec3 found = vec3(gap, dot(gap, gap));
    bvec3 nearer = bvec3(found.z < nearest.z);
    bool across = all(lessThan(vec2(dot(gap, nearest.xy), found.z), vec2(0.0, opposite.z)));
    opposite = mix(opposite, mix(found, nearest, nearer), bvec3(across));
    nearest = mix(nearest, found, nearer);
    link = int(nearest.z >= deep * deep) * int(ISO_SHIFTED(piece.w, LINK_SHIFT));
  }
  float other = float(dot(nearest.xy, opposite.xy) < -0.5 * sqrt(nearest.z * opposite.z)) * iso_passCoverage(opposite.xy * toPixels, halfWidth);
  return min(iso_passCoverage(nearest.xy * toPixels, halfWidth) + other, 1.0);
}
#endif

#if ISO_HAS(FEATURE_COLUMNS)
// A column of pixels has two texels: where the ink starts and where it ends, at four places across it.
float iso_columnCoverage(int texel, vec2 p) {
  texel += 2 * int(p.x);
  return dot(max(min(iso_fetchFloats(texel + 1) - p.y, 0.5) - max(iso_fetchFloats(texel) - p.y, -0.5), 0.0), vec4(0.25));
}
#endif
