// A stamp remembers the quad that the atlas route wrote for a sprite. While nothing else changes, the same sprite at
// another place and angle is that quad with two other corners.
#pragma once

#include "draw/context.h"
#include "draw/image.h"

#define STAMP_BITS 7

typedef double Pair __attribute__((vector_size(16), aligned(8)));
typedef float Four __attribute__((vector_size(16), aligned(4)));

// What a sprite's call names besides its place, angle and scale.
typedef struct StampKey {
  double left, top, width, height, pivot_x, pivot_y;
} StampKey;

typedef struct Stamp {
  // It holds for this image, while the pen has this matrix and style and this run is still open.
  iso_picture image;
  uint32_t pen_serial, matrix_version, style_version, run, epoch;
  StampKey key;
  bool turned;
  double aspect;                  // scale_y over scale_x
  double least_scale, most_scale; // of scale_x. Both gave this quad, so all between do.
  Four allowed;                   // x0, y0, -x1, -y1: where the pivot is in view, and the sprite clear of the clip
  Affine matrix;
  // The quad's two corners, in pixels from the pivot at scale_x 1, are along * cos(rotation) + across * sin(rotation).
  Four along, across;
  float slant[2]; // the sine of twice its angle on the screen is slant[0] (cos² - sin²) + slant[1] cos sin
  Quad quad;
} Stamp;

static inline uint32_t stamp_slot(iso_picture image, const StampKey *key, bool turned) {
  return (2 * image + turned + (uint32_t)round_to_int(key->left * 1031 + key->top * 65537)) * 0x9e3779b1U >>
         (32 - STAMP_BITS);
}

// Whether nothing but the colours has changed since it was made.
ALWAYS_INLINE bool stamp_holds(const iso_draw *draw, const Stamp *stamp) {
  const Pen *pen = &draw->scope->pen;
  return !((stamp->pen_serial ^ pen->serial) | (stamp->run ^ pen->open_run) |
           (stamp->matrix_version ^ draw->settings.matrix_version) |
           (stamp->style_version ^ draw->settings.style_version) | (stamp->epoch ^ draw->tools.images.epoch)) &&
         pen_is_current(draw) && pen->open_run && pen->open_run == pen->writer->stream.runs.count &&
         draw->settings.id == 0;
}

ALWAYS_INLINE bool stamp_is_for(const Stamp *stamp, iso_picture image, const StampKey *key) {
  const StampKey *own = &stamp->key;
  return stamp->image == image && own->left == key->left && own->top == key->top && own->width == key->width &&
         own->height == key->height && own->pivot_x == key->pivot_x && own->pivot_y == key->pivot_y;
}

// The cosine and the sine, to 1e-6. Halving the angle first avoids a table of quadrants.
ALWAYS_INLINE void stamp_direction(double angle, float *cosine, float *sine) {
  double turns = angle * (0.5 / PI);
  float half = (float)((turns - rint(turns)) * PI), square = half * half, fourth = square * square;
  // The low and the high terms of the cosine's series, then of the sine's.
  Four terms = (Four){1, -1.0F / 720, 1, -1.0F / 5040} +
               square * (Four){-1.0F / 2, 1.0F / 40320, -1.0F / 6, 1.0F / 362880} +
               fourth * (Four){1.0F / 24, -1.0F / 3696000, 1.0F / 120, -1 / 4.055e7F};
  float half_sine = half * (terms[2] + fourth * square * terms[3]);
  *cosine = 1 - 2 * half_sine * half_sine;
  *sine = 2 * half_sine * (terms[0] + fourth * square * terms[1]);
}

// Writes a copy of the stamp's quad but for its colour. False where only the atlas route can tell what is right.
ALWAYS_INLINE bool stamp_place(const Stamp *stamp, Quad *quad, double x, double y, double rotation, double scale) {
  const Affine *m = &stamp->matrix;
  Pair exact = (Pair){m->a, m->b} * x + (Pair){m->c, m->d} * y + (Pair){m->e, m->f};
  Four at = {(float)exact[0], (float)exact[1], (float)exact[0], (float)exact[1]}, corners = stamp->along;
  union {
    int32_t lanes __attribute__((vector_size(16)));
    uint64_t halves[2];
  } inside = {at * (Four){1, 1, -1, -1} >= stamp->allowed};
  if (~(inside.halves[0] & inside.halves[1]) || !(scale >= stamp->least_scale && scale <= stamp->most_scale))
    return false;
  if (stamp->turned) {
    float cosine, sine;
    stamp_direction(rotation, &cosine, &sine);
    // One that is nearly upright has hard borders.
    float slant = stamp->slant[0] * (cosine * cosine - sine * sine) + stamp->slant[1] * cosine * sine;
    if (!(fabsf(slant) > 2e-5F && fabs(rotation) < 1e9)) return false;
    corners = corners * cosine + stamp->across * sine;
  } else if (rotation != 0) {
    return false;
  }
  corners = at + corners * (float)scale;
  *quad = stamp->quad;
  memcpy(quad->f, &corners, sizeof corners);
  return true;
}

// Remembers the quad that has just been written from `entry`, for a region of `size` pixels.
void iso_stamp_sprite(iso_draw *draw, iso_picture image, const StampKey *key, const ImageEntry *entry, Point size,
                      Point scale, double rotation);
