// Places clips on a stream. Upright boxes merge into one, one rounded box is analytic, and anything else is a grid of
// cells that the fragment stage reads. So a clip never needs a mask, nor breaks a batch.
#include "draw/emit.h"

// A larger grid gets larger cells, while there are any.
#define MOST_GRID_CELLS 4096
// A rounded corner cuts less than this share of its radius off each side.
#define CORNER_INSET 0.3

static void add_path(Pen *pen, PlacedClip *placed, const Clip *clip, const Affine *to_pixels) {
  Writer *writer = pen->writer;
  Binner *binner = &pen->tools->binner;
  placed->bounds = box_intersection(placed->bounds, box_grown(affine_box(to_pixels, clip->bounds), 1.5));
  placed->clear = BOX_EMPTY;
  Box area = box_rounded_out(box_intersection(box_grown(placed->bounds, 1), box_grown(pen->outer.region, 2)));
  if (!box_has_area(area)) {
    placed->bounds = BOX_EMPTY;
    return;
  }
  Outline storage, *outline = iso_clip_outline(clip, &pen->tools->shape, &storage);
  int32_t shift = iso_cell_shift_for(outline, box_extent(area));
  while (shift < LARGEST_CELL_SHIFT && box_area(area) > MOST_GRID_CELLS << 2 * shift) shift++;
  Affine to_grid = *to_pixels;
  to_grid.e -= area.x0;
  to_grid.f -= area.y0;
  uint32_t heads = writer->stream.data.count, texel;
  Texel *texels = NULL;
  if (box_extent(area) <= LARGEST_GRID &&
      iso_binner_begin(binner, (int32_t)(area.x1 - area.x0), (int32_t)(area.y1 - area.y0), shift,
                       &writer->stream.data) &&
      iso_bin_outline(binner, outline, &to_grid))
    texels = iso_writer_add_texels(writer, 2, &texel);
  writer->out_of_memory |= !texels;
  if (!texels) return;
  texels[0] = texel_of(area.x0, area.y0, area.x1, area.y1);
  texels[1] =
      (Texel){.u = {heads, (uint32_t)binner->columns, (uint32_t)(shift | clip->even_odd << 8), placed->path_texel}};
  placed->path_texel = texel;
  writer_limit_scale(writer, 0.5, 2);
}

// False when the box cannot be held analytically.
static bool add_box(PlacedClip *placed, const Clip *clip, const Affine *to_pixels) {
  if (clip->outline || !affine_keeps_axes(to_pixels)) return false;
  Box box = affine_box(to_pixels, clip->bounds);
  double radius = clip->radius * magnitude(to_pixels->a, to_pixels->b);
  Box clear = box_grown(box, -CORNER_INSET * radius);
  if (radius > 0 && !box_contains(clear, placed->bounds)) {
    // An outer rounded box gives way if its corners cannot reach this one.
    bool taken = placed->radius > 0 && !box_contains(box_grown(placed->rounded, -CORNER_INSET * placed->radius), box);
    if (taken || !affine_is_similarity(to_pixels) || box_extent(box) > LARGEST_GRID) return false;
    placed->rounded = box;
    placed->radius = radius;
  }
  placed->bounds = box_intersection(placed->bounds, box);
  placed->clear = box_intersection(placed->clear, clear);
  return true;
}

PlacedClip *iso_place_clip(Pen *pen, Clip *clip) {
  if (!clip) return &pen->outer.clip;
  if (clip->pen_serial == pen->serial) return &clip->placed;
  PlacedClip placed = *iso_place_clip(pen, clip->parent);
  Affine to_pixels = affine_compose(&pen->outer.matrix, &clip->matrix);
  if (!box_has_area(clip->bounds) || !affine_is_usable(&to_pixels) || affine_determinant(&to_pixels) == 0)
    placed.bounds = BOX_EMPTY;
  else if (!add_box(&placed, clip, &to_pixels))
    add_path(pen, &placed, clip, &to_pixels);
  if (!box_has_area(placed.bounds)) placed.bounds = placed.clear = BOX_EMPTY;
  placed.texel = 0;
  clip->placed = placed;
  clip->pen_serial = pen->serial;
  return &clip->placed;
}

void iso_clip_texels(const PlacedClip *clip, Texel texels[CLIP_TEXELS]) {
  Box rect = box_intersection(clip->bounds, (Box){-1e9, -1e9, 1e9, 1e9}), box = clip->rounded;
  Point centre = box_centre(box);
  texels[0] = texel_of(rect.x0, rect.y0, rect.x1, rect.y1);
  texels[1] = texel_of(centre.x, centre.y, box.x1 - centre.x, box.y1 - centre.y);
  texels[2] = texel_of(clip->radius, clip->path_texel, 0, 0);
}

uint32_t iso_write_clip(Writer *writer, PlacedClip *clip) {
  Texel *texels = clip->texel ? NULL : iso_writer_add_texels(writer, CLIP_TEXELS, &clip->texel);
  if (texels) iso_clip_texels(clip, texels);
  return clip->texel;
}
