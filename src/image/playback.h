// Which frame an animation shows at a time. Both C's sprites and the facade's are played by these two functions.
#pragma once

#include "isoline/files.h"

typedef enum iso_step_event { ISO_STEP_NOTHING, ISO_STEP_LOOPED, ISO_STEP_FINISHED } iso_step_event;

// All doubles, for the facade to read.
typedef struct iso_playhead {
  double time;        // seconds from the start; in an endless animation, from the start of this lap
  double frame;       // from 0, in the order of the sheet
  double from, until; // a time strictly between these needs no step: it has the same frame and no event
  double event;       // an iso_step_event
} iso_playhead;

// Moves `delta` seconds on from `time`. `durations` are the animation's own, at least one, each above 0. An animation
// with no `repeat` is endless if `loop` is set, and otherwise runs once, or there and back. A negative `delta` plays
// backwards: from time 0, that starts at the end.
ISO_API void iso_step_animation(iso_playhead *head, const double *durations, uint32_t count, iso_direction direction,
                                uint32_t repeat, bool loop, double time, double delta);
// When `frame` is first shown.
ISO_API double iso_time_of_frame(const double *durations, uint32_t count, iso_direction direction, uint32_t frame);
