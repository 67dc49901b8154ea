// The unit of all that shaders fetch: one texel of an RGBA32UI texture.
#pragma once

#include "core/array.h"

typedef union Texel {
  uint32_t u[4];
  float f[4];
} Texel;

typedef ARRAY(Texel) Texels;

static inline Texel texel_of(double x, double y, double z, double w) {
  return (Texel){.f = {(float)x, (float)y, (float)z, (float)w}};
}
static inline uint32_t bits_of(double number) { return texel_of(number, 0, 0, 0).u[0]; }
static inline uint32_t pack_pair(uint32_t low, uint32_t high) { return low | high << 16; }
