// A stamp remembers the quad that the atlas route wrote for a sprite. While nothing else changes, the same sprite at
// another place and angle is that quad with two other corners.
#pragma once

#include "draw/context.h"
#include "draw/image.h"

#define STAMP_BITS 7

typedef double Pair __attribute__((vector_size(16), aligned(8)));
typedef float Four __attribute__((vector_size(16), aligned(4)));

typedef int32_t Truths __attribute__((vector_size(16)));

ALWAYS_INLINE bool all_of(Truths truths) {
  uint64_t halves[2];
  memcpy(halves, &truths, sizeof halves);
  return !~(halves[0] & halves[1]);
}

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

// Half of an angle, between -π/2 and π/2.
ALWAYS_INLINE float half_angle(double angle) {
  double turns = angle * (0.5 / PI);
  return (float)((turns - rint(turns)) * PI);
}

// The cosine and the sine of twice `half`, to 1e-6, for one float or for four. It needs no table of quadrants.
#define DOUBLED_DIRECTION(half, cosine, sine)                                                                     \
  do {                                                                                                            \
    __typeof__(half) s = (half) * (half);                                                                         \
    __typeof__(half) half_sine =                                                                                  \
        (half) * (1 + s * (-0.16666657F + s * (0.0083330255F + s * (-1.9807419e-4F + s * 2.6019031e-6F))));       \
    (cosine) = 1 - 2 * half_sine * half_sine;                                                                     \
    (sine) = 2 * half_sine *                                                                                      \
             (1 + s * (-0.5F + s * (0.041666642F + s * (-1.3888397e-3F + s * (2.4760495e-5F - s * 2.605e-7F))))); \
  } while (0)

// One that is nearer to upright than this has hard borders.
#define LEAST_SLANT 2e-5F
#define LARGEST_STAMPED_ANGLE 1e9F

// Writes a copy of the stamp's quad but for its colour. False where only the atlas route can tell what is right.
ALWAYS_INLINE bool stamp_place(const Stamp *stamp, Quad *quad, double x, double y, double rotation, double scale) {
  const Affine *m = &stamp->matrix;
  Pair exact = (Pair){m->a, m->b} * x + (Pair){m->c, m->d} * y + (Pair){m->e, m->f};
  Four at = {(float)exact[0], (float)exact[1], (float)exact[0], (float)exact[1]}, corners = stamp->along;
  if (!all_of(at * (Four){1, 1, -1, -1} >= stamp->allowed) ||
      !(scale >= stamp->least_scale && scale <= stamp->most_scale))
    return false;
  if (stamp->turned) {
    float half = half_angle(rotation), cosine, sine;
    DOUBLED_DIRECTION(half, cosine, sine);
    float slant = stamp->slant[0] * (cosine * cosine - sine * sine) + stamp->slant[1] * cosine * sine;
    if (!(fabsf(slant) > LEAST_SLANT && fabs(rotation) < LARGEST_STAMPED_ANGLE)) return false;
    corners = corners * cosine + stamp->across * sine;
  } else if (rotation != 0) {
    return false;
  }
  corners = at + corners * (float)scale;
  *quad = stamp->quad;
  memcpy(quad->f, &corners, sizeof corners);
  return true;
}

// The same for four rows of a bulk call at once, with a turned stamp.
ALWAYS_INLINE bool stamp_place_four(const Stamp *stamp, Quad *quads, const double *rows, size_t stride) {
  const Affine *m = &stamp->matrix;
  Four x, y, half, angle, scale = {1, 1, 1, 1}, cosine, sine;
#pragma GCC unroll 2
  for (size_t i = 0; i < 4; i += 2) {
    const double *a = rows + i * stride, *b = a + stride;
    Pair own_x = {a[0], b[0]}, own_y = {a[1], b[1]};
    Pair exact_x = m->a * own_x + m->c * own_y + m->e, exact_y = m->b * own_x + m->d * own_y + m->f;
#pragma GCC unroll 2
    for (size_t k = 0; k < 2; k++) {
      x[i + k] = (float)exact_x[k];
      y[i + k] = (float)exact_y[k];
      angle[i + k] = (float)(k ? b : a)[2];
      half[i + k] = half_angle((k ? b : a)[2]);
      if (stride > 3) scale[i + k] = (float)(k ? b : a)[3];
    }
  }
  DOUBLED_DIRECTION(half, cosine, sine);
  Four slant = stamp->slant[0] * (cosine * cosine - sine * sine) + stamp->slant[1] * cosine * sine,
       box = stamp->allowed;
  if (!all_of((x >= box[0]) & (y >= box[1]) & (-x >= box[2]) & (-y >= box[3]) & (scale >= (float)stamp->least_scale) &
              (scale <= (float)stamp->most_scale) & (slant * slant > LEAST_SLANT * LEAST_SLANT) &
              (angle * angle < LARGEST_STAMPED_ANGLE * LARGEST_STAMPED_ANGLE)))
    return false;
  cosine *= scale;
  sine *= scale;
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) {
    Four corners = (Four){x[i], y[i], x[i], y[i]} + stamp->along * cosine[i] + stamp->across * sine[i];
    memcpy(quads[i].f, &corners, sizeof corners);
    memcpy((Texel *)&quads[i] + 1, (const Texel *)&stamp->quad + 1, sizeof(Texel));
  }
  return true;
}

// Remembers the quad that has just been written from `entry`, for a region of `size` pixels.
void iso_stamp_sprite(iso_draw *draw, iso_picture image, const StampKey *key, const ImageEntry *entry, Point size,
                      Point scale, double rotation);
