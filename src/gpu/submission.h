// A stream on its way to the GPU, as submit.c, layers.c and the effects share it.
#pragma once

#include "gpu/device.h"

// The destination, or the layer of an isolated group over it, which has the same size and orientation.
typedef struct Surface {
  Texture *texture;
  bool opaque;
  Box bounds; // in stream pixels; nothing is drawn outside
} Surface;

typedef struct Submission {
  Gpu *gpu;
  const Stream *stream;
  const Destination *destination;
  TextAtlases atlases;
  Placement own;
  Point shift;  // from stream pixels to the destination's, while that is a page of slots
  Point screen; // the size of the stream's own destination
  const char *problem;
  float least_coverage; // under FEATURE_DISCARD
  // GL's state, as far as it is known.
  const State *uniforms_of;
  const Texture *records;
  const iso_render_state *render;
  int blend;
  Box scissor;
  bool glyphs_bound;
} Submission;

void iso_use_scissor(Submission *job, Box box);
void iso_clear_surface(Submission *job, const Surface *surface, const float color[4]);
void iso_draw_runs(Submission *job, Surface *surface, uint32_t first, uint32_t end);
// Draws a batch's own quads. `image` stands in for its state's, unless it is NULL.
void iso_draw_quads(Submission *job, Surface *surface, const Run *batch, Box scissor, Texture *image);
// Draws the group that a batch composites, and then the batch.
void iso_draw_layer(Submission *job, Surface *surface, const Run *batch, Box scissor);
// The same for objects with effects.
void iso_draw_page(Submission *job, Surface *surface, const Run *batch, Box scissor);
// Draws the whole stream through its post effects.
void iso_draw_post_page(Submission *job, Surface *surface);
