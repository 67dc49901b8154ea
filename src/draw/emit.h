// From items to quads. Each kind of item takes the cheapest route that is exact under the pen's matrix and style.
#pragma once

#include "draw/pen.h"

void iso_emit(Pen *pen, const Item *item);

// Each of these is one route. False from emit_box means that the item needs another.
bool iso_emit_box(Pen *pen, const Item *item);
void iso_emit_outline(Pen *pen, const Item *item);
void iso_emit_field(Pen *pen, const Item *item);
void iso_emit_text(Pen *pen, const Item *item);
void iso_emit_image(Pen *pen, const Item *item);
void iso_emit_list(Pen *pen, const Item *item);
void iso_emit_isolate(Pen *pen, const Item *item);

// Fills an outline for the prepared item. A `shared` one is kept, and likely to be drawn again.
void iso_fill_outline(Pen *pen, Outline *outline, const Affine *to_pixels, bool even_odd, bool shared);
// One quad that shows a grid, whose units `to_pixels` maps by a similarity.
void iso_emit_grid(Pen *pen, CellGrid *grid, const Affine *to_pixels, bool even_odd);

// The area that an item paints, to be filled: its outline, or that of its stroke. Valid until the next call.
typedef struct Silhouette {
  Outline *outline, storage;
  Affine to_pixels;
  double opacity; // below 1 where dashes are too fine to draw one by one
} Silhouette;

// Right within `region`, in the pixels that `to_pixels` leads to. NULL, or the limit that it went past.
const char *iso_silhouette(Tools *tools, const Item *item, const Style *style, const Affine *to_pixels,
                           double pixel_ratio, Box region, Silhouette *out);

// The pen's outer clip with `clip`, which may be NULL, added. Valid while the pen and the clip are.
PlacedClip *iso_place_clip(Pen *pen, Clip *clip);
void iso_clip_texels(const PlacedClip *clip, Texel texels[CLIP_TEXELS]);
// These return the first texel written; 0 for no paint.
uint32_t iso_write_clip(Writer *writer, PlacedClip *clip);
uint32_t iso_write_paint(Pen *pen, const Affine *to_local);
uint32_t iso_paint_features(const Paint *paint);
