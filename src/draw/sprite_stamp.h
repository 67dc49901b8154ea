// A stamp remembers the quad that the atlas route wrote for a sprite. While nothing else changes, the same sprite at
// another place and angle is that quad with two other corners.
#pragma once

#include "draw/context.h"
#include "draw/image.h"

#define STAMP_BITS 7

typedef double Pair __attribute__((vector_size(16), aligned(8)));

// What a sprite's call names besides its place, angle and scale.
typedef struct StampKey {
  double left, top, width, height, pivot_x, pivot_y;
} StampKey;

// A corner of the quad, in pixels from the pivot at scale_x 1: along * cos(rotation) + across * sin(rotation).
typedef struct StampCorner {
  Pair along, across;
} StampCorner;

typedef struct Stamp {
  // It holds for this image, while the pen has this matrix and style and this run is still open.
  iso_picture image;
  uint32_t pen_serial, matrix_version, style_version, run, epoch;
  StampKey key;
  bool turned;
  double aspect;                  // scale_y over scale_x
  double least_scale, most_scale; // of scale_x. Both gave this quad, so all between do.
  Box allowed;                    // where the pivot is in view, and the sprite clear of the clip
  StampCorner from, to;
  Quad quad;
} Stamp;

static inline uint32_t stamp_slot(iso_picture image, const StampKey *key, bool turned) {
  return (2 * image + turned + (uint32_t)round_to_int(key->left * 1031 + key->top * 65537)) * 0x9e3779b1U >>
         (32 - STAMP_BITS);
}

ALWAYS_INLINE bool stamp_is_current(const iso_draw *draw, const Stamp *stamp, iso_picture image, const StampKey *key) {
  const Pen *pen = &draw->scope->pen;
  const StampKey *own = &stamp->key;
  return !((stamp->image ^ image) | (stamp->pen_serial ^ pen->serial) | (stamp->run ^ pen->open_run) |
           (stamp->matrix_version ^ draw->settings.matrix_version) |
           (stamp->style_version ^ draw->settings.style_version) | (stamp->epoch ^ draw->tools.images.epoch)) &&
         own->left == key->left && own->top == key->top && own->width == key->width && own->height == key->height &&
         own->pivot_x == key->pivot_x && own->pivot_y == key->pivot_y && pen_is_current(draw) && pen->open_run &&
         pen->open_run == pen->writer->stream.runs.count;
}

// The cosine and the sine side by side, to 1e-6. Halving the angle first avoids a table of quadrants.
ALWAYS_INLINE Pair stamp_direction(double angle) {
  double turns = angle * (0.5 / PI), half = (turns - rint(turns)) * PI, square = half * half, fourth = square * square;
  Pair low = (Pair){1, 1} + square * (Pair){-1.0 / 2, -1.0 / 6};
  Pair middle = (Pair){1.0 / 24, 1.0 / 120} + square * (Pair){-1.0 / 720, -1.0 / 5040};
  Pair high = (Pair){1.0 / 40320, 1.0 / 362880} + square * (Pair){-1.0 / 3696000, -1.0 / 40550000};
  Pair series = low + fourth * (middle + fourth * high);
  double sine = 2 * half * series[1];
  return (Pair){1 - sine * half * series[1], sine * series[0]};
}

// Writes the corners of a copy of the stamp's quad. False where only the atlas route can tell what is right.
ALWAYS_INLINE bool stamp_place(const Stamp *stamp, const Affine *m, Quad *quad, double x, double y, double rotation,
                               double scale) {
  Pair at = (Pair){m->a, m->b} * x + (Pair){m->c, m->d} * y + (Pair){m->e, m->f};
  const Box *box = &stamp->allowed;
  if (!(at[0] >= box->x0 && at[0] <= box->x1 && at[1] >= box->y0 && at[1] <= box->y1 && scale >= stamp->least_scale &&
        scale <= stamp->most_scale))
    return false;
  Pair from = stamp->from.along * scale, to = stamp->to.along * scale;
  if (stamp->turned) {
    Pair axis = stamp_direction(rotation), side = (Pair){m->a, m->b} * axis[0] + (Pair){m->c, m->d} * axis[1];
    // One that is nearly upright has hard borders.
    if (!(fabs(side[0] * side[1]) > 1e-5 * fabs(affine_determinant(m)) && fabs(rotation) < 1e9)) return false;
    from = from * axis[0] + stamp->from.across * (scale * axis[1]);
    to = to * axis[0] + stamp->to.across * (scale * axis[1]);
  } else if (rotation != 0) {
    return false;
  }
  from += at;
  to += at;
  *quad = stamp->quad;
  quad->f[0] = (float)from[0];
  quad->f[1] = (float)from[1];
  quad->f[2] = (float)to[0];
  quad->f[3] = (float)to[1];
  return true;
}

// Remembers the quad that has just been written from `entry`, for a region of `size` pixels.
void iso_stamp_sprite(iso_draw *draw, iso_picture image, const StampKey *key, const ImageEntry *entry, Point size,
                      Point scale, double rotation);
