// Paths, strokes, large glyphs, and shapes that are no plain box: coverage from curves, cell by cell.
#include "draw/emit.h"

// In pixels. A shared outline up to this size is binned once and placed as one quad; a larger one would shade too
// many empty cells that way.
#define LARGEST_PLACED_OUTLINE 160
// An outline of at most this many cells is one quad, empty cells and all.
#define MOST_DENSE_CELLS 16

void iso_emit_grid(Pen *pen, CellGrid *grid, const Affine *to_pixels, bool even_odd) {
  Writer *writer = pen->writer;
  if (grid->stream_serial != writer->serial) {
    Texel *texels = iso_writer_add_texels(writer, grid->count, &grid->stream_texel);
    if (!texels) return;
    memcpy(texels, grid->texels, grid->count * sizeof *texels);
    grid->stream_serial = writer->serial;
  }
  Quad *quad = pen_add_quads(pen, 1, FEATURE_CELLS);
  if (!quad) return;
  Point origin = affine_point(to_pixels, grid->origin);
  uint32_t part = (affine_determinant(to_pixels) < 0 ? PART_MIRRORED : 0) | (even_odd ? PART_EVEN_ODD : 0);
  *quad = (Quad){
      .f = {(float)origin.x, (float)origin.y, (float)(to_pixels->a / grid->scale), (float)(to_pixels->b / grid->scale)},
      .color = pen->color,
      .meta = pen_meta(pen, KIND_GRID, part)};
  quad->u[4] = grid->stream_texel;
  quad->u[5] = (uint32_t)(grid->width | grid->height << 12 | grid->cell_shift << 24);
}

// The nearest power of two.
static double grid_scale_for(double scale) {
  uint64_t bits;
  scale *= sqrt(2);
  memcpy(&bits, &scale, sizeof bits);
  bits &= (uint64_t)0x7ff << 52;
  memcpy(&scale, &bits, sizeof bits);
  return scale;
}

static void place_outline(Pen *pen, Outline *outline, const Affine *to_pixels, bool even_odd) {
  double scale = magnitude(to_pixels->a, to_pixels->b), grid_scale = grid_scale_for(scale);
  CellGrid *grid = iso_outline_grid(outline, grid_scale, &pen->tools->binner, &pen->tools->texels);
  pen->writer->out_of_memory |= !grid;
  if (grid) iso_emit_grid(pen, grid, to_pixels, even_odd);
  writer_limit_scale(pen->writer, 0.5 * grid_scale / scale, 2.5 * grid_scale / scale);
}

static void write_rects(Pen *pen, Point origin, bool solid, bool even_odd) {
  const Binner *binner = &pen->tools->binner;
  int32_t shift = binner->cell_shift;
  uint32_t count = 0, features = solid ? FEATURE_SPAN : FEATURE_CELLS;
  double cells = 0;
  array_each (rect, &pen->tools->cell_rects.rects) {
    if (rect->solid != solid) continue;
    count++;
    cells += (double)(rect->column1 - rect->column0) * (rect->row1 - rect->row0);
  }
  if (!count) return;
  double flat_area = solid ? cells * (1 << 2 * shift) : 0;
  pen_count_opaque(pen, flat_area);
  bool bulk = iso_pen_wants_bulk(pen, flat_area);
  Quad *quad = bulk ? iso_pen_add_run(pen, count, features, true) : pen_add_quads(pen, count, features);
  array_each (rect, &pen->tools->cell_rects.rects) {
    if (rect->solid != solid || !quad) continue;
    *quad = (Quad){.f = {(float)origin.x, (float)origin.y},
                   .color = pen->color,
                   .meta = pen_meta(pen, solid ? KIND_SPAN : KIND_CELLS, even_odd ? PART_EVEN_ODD : 0)};
    quad->u[2] = pack_pair((uint32_t)rect->column0 << shift, (uint32_t)rect->row0 << shift);
    quad->u[3] = pack_pair((uint32_t)int_min(rect->column1 << shift, binner->width),
                           (uint32_t)int_min(rect->row1 << shift, binner->height));
    quad->u[4] = rect->heads;
    quad->u[5] = rect->stride | (uint32_t)shift << 24;
    quad++;
  }
}

// `area` is in grid units, whole numbers, and no larger than a grid may be.
static bool bin_area(Pen *pen, const Outline *outline, const Affine *to_units, Box area, double unit,
                     int32_t cell_shift, bool even_odd) {
  Tools *tools = pen->tools;
  Binner *binner = &tools->binner;
  Texels *data = &pen->writer->stream.data;
  Affine to_grid = *to_units;
  to_grid.e -= area.x0;
  to_grid.f -= area.y0;
  if (!iso_bin_outline(binner, outline, &to_grid, (int32_t)(area.x1 - area.x0), (int32_t)(area.y1 - area.y0),
                       cell_shift))
    return false;
  if (binner->columns * binner->rows <= MOST_DENSE_CELLS) {
    CellRect whole = {0, 0, binner->columns, binner->rows, data->count, (uint32_t)binner->columns, false};
    tools->cell_rects.rects.count = 0;
    if (!array_push(&tools->cell_rects.rects, whole) || !iso_cells_write_dense(binner, data)) return false;
  } else if (!iso_cells_write_sparse(binner, even_odd, data, &tools->cell_rects)) {
    return false;
  }
  Point origin = {area.x0 * unit, area.y0 * unit};
  write_rects(pen, origin, true, even_odd);
  write_rects(pen, origin, false, even_odd);
  return true;
}

void iso_fill_outline(Pen *pen, Outline *outline, const Affine *to_pixels, bool even_odd, bool shared) {
  Box bounds = affine_box(to_pixels, outline->bounds);
  if (!box_overlaps(bounds, pen->cull)) return;
  double extent = box_extent(bounds);
  if (shared && extent <= LARGEST_PLACED_OUTLINE && extent > 1e-3 && pen->filter_width <= 1 &&
      affine_is_similarity(to_pixels)) {
    place_outline(pen, outline, to_pixels, even_odd);
    return;
  }
  // A grid unit is as wide as the filter, so that the cells' padding holds it. A bake may shrink to half its size.
  double unit = greater(pen->filter_width, 1);
  Affine shrink = {1 / unit, 0, 0, 1 / unit, 0, 0}, to_units = affine_compose(&shrink, to_pixels);
  Box area = box_intersection(box_grown(bounds, (pen->writer->is_bake ? 1 : 0.5) * unit), pen->cull);
  area = box_rounded_out((Box){area.x0 / unit, area.y0 / unit, area.x1 / unit, area.y1 / unit});
  int32_t cell_shift = iso_cell_shift_for(outline, extent / unit);
  writer_limit_scale(pen->writer, 0.5, 2);
  for (int32_t row = 0; area.y0 + row < area.y1; row += LARGEST_GRID) {
    for (int32_t column = 0; area.x0 + column < area.x1; column += LARGEST_GRID) {
      Box part = {area.x0 + column, area.y0 + row, area.x0 + column + LARGEST_GRID, area.y0 + row + LARGEST_GRID};
      pen->writer->out_of_memory |=
          !bin_area(pen, outline, &to_units, box_intersection(part, area), unit, cell_shift, even_odd);
    }
  }
}

void iso_emit_outline(Pen *pen, const Item *item) {
  Writer *writer = pen->writer;
  if (!pen_prepare(pen, item, iso_pen_bounds(pen, item))) return;
  Silhouette silhouette;
  const char *problem =
      iso_silhouette(pen->tools, item, pen->style, &pen->matrix, writer->pixel_ratio, pen->cull, &silhouette);
  if (problem) writer->problem = problem;
  if (item->stroked && style_in_screen_units(pen->style)) writer_limit_scale(writer, 0.99, 1.01);
  pen->color = color_faded(pen->color, silhouette.opacity);
  // A bake outlasts the frame, so only an outline that it draws more than once gains by a grid of its own.
  bool shared = silhouette.outline->ref.count > (writer->is_bake ? 2U : 0U);
  iso_fill_outline(pen, silhouette.outline, &silhouette.to_pixels, item->even_odd, shared);
}
