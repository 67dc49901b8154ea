// Reads PNG files of every depth and colour type. Gamma and colour profiles are ignored.
#pragma once

#include "image/decoding.h"
#include "isoline.h"

// web/image/decoder.ts reads the members by their order.
typedef struct Png {
  Problem problem;
  uint32_t width, height;
  uint8_t *rgba; // straight alpha, top row first; the caller frees it
} Png;

// False, with a problem, when the file is refused.
ISO_API bool iso_decode_png(Png *png, const uint8_t *bytes, size_t size);
