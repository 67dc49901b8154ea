#include "text/raster.h"

#include "geometry/curves.h"

#include <string.h>

// Coverage is exact along each of this many lines across a row of texels.
#define SCANLINES 8
#define STEPS_ACROSS 64

typedef uint8_t Bytes4 __attribute__((vector_size(4)));
typedef int32_t Channels __attribute__((vector_size(16)));

typedef struct Scan {
  const Raster *raster;
  int32_t *changes; // of the winding, from each texel's left neighbour
} Scan;

static void add_edge(void *context, Point from, Point to) {
  const Scan *scan = context;
  int32_t width = scan->raster->width, sign = to.y > from.y ? 1 : -1;
  double lines = scan->raster->height * SCANLINES;
  for (int32_t line = (int32_t)clamp(ceil(lesser(from.y, to.y) * SCANLINES - 0.5), 0, lines);
       line < lesser(greater(from.y, to.y) * SCANLINES - 0.5, lines); line++) {
    double x = from.x + (to.x - from.x) * ((line + 0.5) / SCANLINES - from.y) / (to.y - from.y);
    int32_t steps = round_to_int(clamp(x, 0, width) * STEPS_ACROSS), column = steps / STEPS_ACROSS;
    int32_t *row = scan->changes + (ptrdiff_t)(line / SCANLINES) * width, past = steps % STEPS_ACROSS;
    if (column < width) row[column] += sign * (STEPS_ACROSS - past);
    if (column + 1 < width) row[column + 1] += sign * past;
  }
}

ALWAYS_INLINE Channels channels_of(const uint32_t *pixel) {
  return __builtin_convertvector(*(const Bytes4 *)pixel, Channels);
}

// Goes backwards, so that the texels which a mean still needs are unchanged.
static void blur_line(uint32_t *pixels, int32_t count, ptrdiff_t stride, int32_t box) {
  Channels sum = {0};
  int32_t share = (65536 + box / 2) / box;
  for (int32_t i = count + box - 2; i >= 0; i--) {
    if (i >= box - 1) sum += channels_of(pixels + (i - box + 1) * stride);
    if (i >= count) continue;
    Channels mean = (sum * share + 32768) >> 16;
    sum -= channels_of(pixels + i * stride);
    *(Bytes4 *)(pixels + i * stride) = __builtin_convertvector(mean, Bytes4);
  }
}

void iso_paint_raster(const Raster *raster, uint32_t *pixels) {
  int32_t width = raster->width, height = raster->height, winding = 0;
  const Phrase *phrase = phrase_of(raster->source);
  memset(pixels, 0, sizeof *pixels * (size_t)(width * height));
  bool colored =
      phrase && phrase->host->draw &&
      phrase->host->draw(phrase->host->user, &phrase->text, &raster->matrix.a, width, height, (uint8_t *)pixels);
  if (!phrase)
    iso_outline_edges(raster->source, &raster->matrix, 0.03, (Box){0, 0, width, height}, add_edge,
                      &(Scan){raster, (int32_t *)pixels});
  for (int32_t i = 0; i < width * height; i++) {
    uint32_t alpha = pixels[i] >> 24;
    if (colored) {
      pixels[i] |= 255U << 24;
      *(Bytes4 *)(pixels + i) =
          __builtin_convertvector((channels_of(pixels + i) * (int32_t)(alpha * 257) + 32896) >> 16, Bytes4);
    } else if (phrase) {
      pixels[i] = alpha;
    } else {
      winding = (i % width ? winding : 0) + (int32_t)pixels[i];
      pixels[i] = (uint32_t)int_min(int_max(winding, -winding) * 256 / (SCANLINES * STEPS_ACROSS), 255);
    }
  }
  for (int32_t pass = 0; raster->box > 1 && pass < raster->passes; pass++) {
    for (int32_t y = 0; y < height; y++) blur_line(pixels + (ptrdiff_t)y * width, width, 1, raster->box);
    for (int32_t x = 0; x < width; x++) blur_line(pixels + x, height, width, raster->box);
  }
}
