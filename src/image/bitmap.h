// Premultiplied pixels in memory, and their reduction.
#pragma once

#include "core/maths.h"
#include "core/ref.h"

// It never changes once it is filled.
typedef struct Bitmap {
  Ref ref;
  int32_t width, height;
  struct Bitmap *half; // made when a small copy is first wanted
  // What it has in the atlas, which learns of its end through `usage`.
  struct AtlasUsage *usage;
  uint32_t atlas_generation;
  double atlas_area;
  uint32_t pixels[]; // RGBA bytes, top row first
} Bitmap;

// In texels.
typedef struct AtlasUsage {
  uint32_t generation; // counts the times that the atlas was emptied
  double loaded_area;  // about what all living bitmaps would take
  double dead_area;    // taken by those that are gone
} AtlasUsage;

// A grid of samples over a bitmap. Each is the mean of its cell.
typedef struct Resampling {
  Point origin, step;
  int32_t width, height;
  Box inside; // no pixel outside this is read
  bool clear; // whether what lies outside counts as transparent, or as the nearest cell inside
} Resampling;

// NULL when memory has run out. `usage` may be NULL.
Bitmap *iso_bitmap_create(Pool *pool, int32_t width, int32_t height, AtlasUsage *usage);
void iso_bitmap_fill(Bitmap *bitmap, const uint8_t *straight_rgba);
// A new bitmap of this size from a box of another; NULL when memory has run out.
Bitmap *iso_bitmap_resized(Bitmap *bitmap, Box box, int32_t width, int32_t height, AtlasUsage *usage);
void iso_bitmap_resample(Bitmap *bitmap, Resampling grid, uint32_t *out);
