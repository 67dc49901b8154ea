#include "draw/glyph_atlas.h"

#include "draw/emit.h"

#define LARGEST_ENTRY 256 // texels
// An atlas that a single frame fills is not emptied more often than this; the overflow is drawn from curves.
#define THRASHING_FRAMES 120

// Large glyphs are cheap enough from their curves, so they leave the rest of the atlas to small ones.
#define MOST_AREA_FOR_LARGE (GLYPH_ATLAS_SIZE * GLYPH_ATLAS_SIZE / 2)

static const Box atlas_box = {0, 0, GLYPH_ATLAS_SIZE, GLYPH_ATLAS_SIZE};

static void draw_entry(Tools *tools, Outline *outline, float em, Point origin, Box entry) {
  double samples = atlas_oversampling(em);
  Style style = {.antialias = EXACT_ANTIALIAS * samples, .scissor = atlas_box};
  GlyphAtlas *atlas = &tools->atlas;
  if (!atlas->writing) iso_writer_begin(&atlas->pending, &tools->pool, atlas_box, 1);
  atlas->writing = true;
  Outer outer = iso_outer_root(&AFFINE_IDENTITY, atlas_box);
  Pen pen;
  iso_pen_begin(&pen, tools, &atlas->pending, &outer);
  iso_pen_set_matrix(&pen, &(Affine){em * samples, 0, 0, em * samples, origin.x, origin.y});
  iso_pen_set_style(&pen, &style);
  iso_pen_prepare(&pen, &(Item){.color = UINT32_MAX, .opacity = 1}, entry);
  iso_fill_outline(&pen, outline, &pen.matrix, false, false);
}

const AtlasGlyph *iso_atlas_add(Tools *tools, Outline *outline, float em, uint64_t key) {
  GlyphAtlas *atlas = &tools->atlas;
  if (atlas->full || phrase_of(outline) || (em > LARGEST_SMALL_EM && atlas->area > MOST_AREA_FOR_LARGE)) return NULL;
  double samples = atlas_oversampling(em), scale = em * samples;
  Box reach =
      box_rounded_out(box_grown(affine_box(&(Affine){scale, 0, 0, scale, 0, 0}, outline->bounds), 0.5 * samples));
  if (box_extent(reach) >= LARGEST_ENTRY) return NULL;
  uint32_t width = (uint32_t)(reach.x1 - reach.x0), height = (uint32_t)(reach.y1 - reach.y0);
  if (!atlas->texture) {
    atlas->texture =
        iso_gpu_texture(tools->gpu, (TextureShape){GLYPH_ATLAS_SIZE, GLYPH_ATLAS_SIZE, TEXTURE_R8, 0}, false);
    atlas->needs_clear = true;
  }
  Shelf *shelf = atlas->texture ? iso_find_shelf(&atlas->shelves, GLYPH_ATLAS_SIZE, width + 1, height + 1) : NULL;
  if (!shelf || !array_reserve(&atlas->glyphs, 1) ||
      !iso_map_insert(&atlas->indices, key, (MapValue){.number = atlas->glyphs.count})) {
    atlas->full = true;
    atlas->full_frame = tools->frame;
    return NULL;
  }
  AtlasGlyph *glyph = &atlas->glyphs.items[atlas->glyphs.count++];
  *glyph = (AtlasGlyph){pack_pair(shelf->used, shelf->y), pack_pair(width, height), (float)reach.x0, (float)reach.y0};
  Box entry = {shelf->used, shelf->y, shelf->used + width, shelf->y + height};
  draw_entry(tools, outline, em, (Point){entry.x0 + 0.5 - reach.x0, entry.y0 + 0.5 - reach.y0}, entry);
  shelf->used += width + 1;
  atlas->area += width * shelf->height;
  return glyph;
}

void iso_atlas_flush(Tools *tools) {
  GlyphAtlas *atlas = &tools->atlas;
  iso_rasters_flush(&atlas->rasters, tools->gpu);
  if (!atlas->writing) return;
  Destination destination = {.texture = atlas->texture,
                             .width = GLYPH_ATLAS_SIZE,
                             .height = GLYPH_ATLAS_SIZE,
                             .pixel_ratio = 1,
                             .clear = atlas->needs_clear};
  iso_writer_put_in_order(&atlas->pending);
  bool drawn = !atlas->pending.out_of_memory && !iso_gpu_draw(tools->gpu, &atlas->pending.stream, NULL, &destination);
  iso_writer_end(&atlas->pending);
  atlas->writing = atlas->needs_clear = false;
  atlas->full |= !drawn;
}

void iso_atlas_reset(Tools *tools, bool always) {
  GlyphAtlas *atlas = &tools->atlas;
  atlas->epoch += iso_rasters_reset(&atlas->rasters, always);
  bool thrashing =
      atlas->epoch && atlas->full_frame == atlas->reset_frame && tools->frame - atlas->reset_frame < THRASHING_FRAMES;
  if (!always && (!atlas->full || thrashing)) return;
  iso_writer_end(&atlas->pending);
  iso_map_clear(&atlas->indices);
  atlas->glyphs.count = atlas->shelves.count = atlas->area = 0;
  atlas->writing = atlas->full = false;
  atlas->needs_clear = true;
  atlas->reset_frame = tools->frame;
  atlas->epoch++;
}

void iso_atlas_free(GlyphAtlas *atlas) {
  iso_rasters_free(&atlas->rasters);
  release(atlas->texture);
  iso_writer_free(&atlas->pending);
  iso_map_free(&atlas->indices);
  array_free(&atlas->glyphs);
  array_free(&atlas->shelves);
}
