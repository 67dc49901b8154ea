// Aseprite's blend modes, with its rounding, so that a frame has the very bytes that the editor exports.
#pragma once

#include <stdint.h>

// Straight alpha.
typedef struct Rgba {
  uint8_t rgb[3], alpha;
} Rgba;

// In the file's numbering.
typedef enum AsepriteBlend {
  MIX_NORMAL,
  MIX_MULTIPLY,
  MIX_SCREEN,
  MIX_OVERLAY,
  MIX_DARKEN,
  MIX_LIGHTEN,
  MIX_COLOR_DODGE,
  MIX_COLOR_BURN,
  MIX_HARD_LIGHT,
  MIX_SOFT_LIGHT,
  MIX_DIFFERENCE,
  MIX_EXCLUSION,
  MIX_HUE,
  MIX_SATURATION,
  MIX_COLOR,
  MIX_LUMINOSITY,
  MIX_ADDITION,
  MIX_SUBTRACT,
  MIX_DIVIDE,
  MIX_COUNT
} AsepriteBlend;

// a * b / 255, rounded. `a` may be negative.
static inline int byte_product(int a, int b) {
  int product = a * b + 128;
  return (product + (product >> 8)) >> 8;
}

Rgba iso_aseprite_blend(Rgba back, Rgba source, AsepriteBlend mode, int opacity);
