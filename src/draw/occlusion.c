// build: hot
#include "draw/occlusion.h"

// The region is cut into at most this many tiles each way, so that a row is two words.
#define TILES 128
#define LEAST_TILE_PIXELS 8
// The pass runs once large opaque draws could cover this share of the region.
#define LEAST_OPAQUE_SHARE 1.2

typedef struct Cover {
  uint64_t *rows;
  Box region;
  double per_pixel; // tiles
  double margin;    // pixels that antialiasing may take from an occluder's edge, or add to another's
} Cover;

static uint64_t span_bits(int32_t first, int32_t end) {
  first = int_clamp(first, 0, 64);
  end = int_clamp(end, 0, 64);
  return first < end ? UINT64_MAX >> (64 - (end - first)) << first : 0;
}

static double to_tiles(const Cover *cover, double pixels, double origin) {
  return clamp((pixels - origin) * cover->per_pixel, 0, TILES);
}

static bool is_covered(const Cover *cover, Box box) {
  box = box_intersection(box, cover->region);
  int32_t first = (int32_t)to_tiles(cover, box.x0, cover->region.x0),
          end = (int32_t)ceil(to_tiles(cover, box.x1, cover->region.x0));
  uint64_t low = span_bits(first, end), high = span_bits(first - 64, end - 64);
  int32_t end_row = (int32_t)ceil(to_tiles(cover, box.y1, cover->region.y0));
  for (int32_t row = (int32_t)to_tiles(cover, box.y0, cover->region.y0); row < end_row; row++)
    if (low & ~cover->rows[2 * (size_t)row] || high & ~cover->rows[2 * (size_t)row + 1]) return false;
  return box_has_area(box);
}

// Marks the tiles wholly inside an upright rounded box, or inside the part of them that is in the region.
static void cover_box(Cover *cover, Box box, double radius) {
  const Box *region = &cover->region;
  int32_t first_row = (int32_t)ceil(to_tiles(cover, box.y0, region->y0)),
          end_row = (int32_t)to_tiles(cover, box.y1, region->y0);
  if (box.y1 >= region->y1) end_row = (int32_t)ceil(to_tiles(cover, region->y1, region->y0));
  for (int32_t row = first_row; row < end_row; row++) {
    double top = region->y0 + row / cover->per_pixel, bottom = lesser(top + 1 / cover->per_pixel, region->y1);
    double into_corner = clamp(radius - lesser(top - box.y0, box.y1 - bottom), 0, radius);
    double inset = radius - sqrt(radius * radius - into_corner * into_corner);
    int32_t first = (int32_t)ceil(to_tiles(cover, box.x0 + inset, region->x0));
    int32_t end = box.x1 - inset >= region->x1 ? TILES : (int32_t)to_tiles(cover, box.x1 - inset, region->x0);
    cover->rows[2 * (size_t)row] |= span_bits(first, end);
    cover->rows[2 * (size_t)row + 1] |= span_bits(first - 64, end - 64);
  }
}

static void cover_with(Cover *cover, const Quad *quad, Box bounds) {
  uint32_t kind = quad->meta & META_KIND_MASK, part = quad->meta >> META_PART_SHIFT & 15;
  if (kind == KIND_SPAN) cover_box(cover, bounds, 0);
  // Of a box in parts, the one that is drawn first stands for all, so that none hides another.
  if (kind != KIND_BOX || quad->u[5] >> 16 || (part && part != PART_FIRST_INNER)) return;
  const float *f = quad->f;
  Point centre = {f[0], f[1]}, half = {magnitude(f[2], f[3]), f[4]};
  double least = lesser(half.x, half.y), radius = least * (quad->u[5] & 0xffff) / 65535;
  if (f[2] == 0) {
    half = (Point){half.y, half.x};
  } else if (f[3] != 0) {
    half = (Point){least, least};
    radius = least;
  }
  if (least > cover->margin)
    cover_box(cover, box_grown(box_around(centre, half.x, half.y), -cover->margin), greater(radius - cover->margin, 0));
}

static bool is_plain(const Stream *stream, const Run *run) {
  const State *state = &stream->states.items[run->state];
  return run->blend == ISO_BLEND_NORMAL && !render_state_is_set(&state->render) &&
         box_contains(state->scissor, BOX_EVERYTHING);
}

// Marks hidden quads with a meta word that no quad has.
static bool mark_hidden(Writer *writer, Cover *cover) {
  Stream *stream = &writer->stream;
  bool any = false, covers = false;
  for (const Run *run = stream->runs.items + stream->top_runs; run-- > stream->runs.items;) {
    // What writes the stencil or depth matters even when it is painted over.
    if (run->depth || run->placement || run->child || stream->states.items[run->state].render.has_stencil) continue;
    bool plain = is_plain(stream, run);
    for (uint32_t i = run->first + run->count; i-- > run->first;) {
      Quad *quad = &stream->quads.items[i];
      bool opaque = plain && (quad->color & 255) == 255 && !(quad->meta >> META_STYLE_SHIFT);
      bool keeps_width = (quad->meta & META_KIND_MASK) == KIND_BOX && quad->f[4] < 0;
      if (keeps_width || (!covers && !opaque)) continue;
      Box bounds = iso_quads_bounds(stream, i, 1);
      if (covers && is_covered(cover, box_grown(bounds, cover->margin - 1))) {
        quad->meta = UINT32_MAX;
        any = true;
      } else if (opaque && box_extent(bounds) * cover->per_pixel >= 2) {
        cover_with(cover, quad, bounds);
        covers = true;
      }
    }
  }
  return any;
}

bool iso_drop_hidden_quads(Writer *writer, Occlusion *occlusion) {
  Stream *stream = &writer->stream;
  Box region = writer->region;
  if (!stream->top_runs || !(writer->opaque_area > LEAST_OPAQUE_SHARE * box_area(region))) return false;
  Cover cover = {array_resize(&occlusion->covered, 2 * TILES), region,
                 1 / greater(box_extent(region) / TILES, LEAST_TILE_PIXELS), writer->is_bake ? 2 : 1};
  if (!cover.rows) return false;
  memset(cover.rows, 0, sizeof(uint64_t) * 2 * TILES);
  if (!mark_hidden(writer, &cover)) return false;
  writer_limit_scale(writer, 0.5, INFINITY);

  stream->quads.count = 0;
  array_each (run, &stream->runs) {
    if (run->placement) continue;
    const Quad *from = stream->quads.items + run->first, *end = from + run->count;
    run->first = stream->quads.count;
    for (; from < end; from++)
      if (from->meta != UINT32_MAX) stream->quads.items[stream->quads.count++] = *from;
    run->count = stream->quads.count - run->first;
  }
  return true;
}
