// Images from PNG files, sprites from Aseprite files, and the playing of their animations.
#ifndef ISOLINE_FILES_H
#define ISOLINE_FILES_H

#include "isoline.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Sheets ---------------------------------------------------------------------------------------------------------
// A sheet is what the copies of a sprite share. Positions are pixels from a frame's top-left corner, y down.

typedef enum iso_direction { ISO_FORWARD, ISO_REVERSE, ISO_PING_PONG, ISO_PING_PONG_REVERSE } iso_direction;

typedef struct iso_animation {
  const char *name;
  uint32_t first, count; // frames of the sheet; at least one
  iso_direction direction;
  uint32_t repeat; // how often it runs, each way of a ping-pong counting once; 0 leaves it to the sprite's `loop`
} iso_animation;

// How a slice lies from `frame` on. With no width it is hidden. The centre and the pivot are relative to (x, y).
typedef struct iso_slice_key {
  int32_t frame, x, y, width, height;
  int32_t center_x, center_y, center_width, center_height;
  int32_t pivot_x, pivot_y;
} iso_slice_key;

typedef enum iso_slice_flag { ISO_SLICE_HAS_CENTER = 1, ISO_SLICE_HAS_PIVOT = 2 } iso_slice_flag;

typedef struct iso_slice {
  const char *name;
  uint32_t flags;
  const iso_slice_key *keys; // in rising order of frame
  uint32_t key_count;
} iso_slice;

#ifdef __cplusplus
}
#endif
#endif
