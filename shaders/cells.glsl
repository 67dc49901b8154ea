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
