// The jobs that the C API has, under the names of those in jobs/*.js.
#pragma once

#include "isoline.h"

typedef struct Bytes {
  uint8_t *data; // with a 0 after it
  size_t size;
} Bytes;

typedef struct Job {
  iso_draw *draw;
  uint32_t n;
  uint32_t run; // 0 in the first call, which is not timed and may set things up
  Bytes input, font;
  char *text;        // the input after the digits of `run`, so that no cache knows it
  uint32_t *handles; // room for n + 1, kept between calls
  uint8_t *pixels;   // 12 n bytes more than 512 by 512 pixels need; also for scratch
} Job;

// Runs a job, inside a frame unless it has frames of its own. False if there is none of this name.
bool run_job(const char *name, Job *job);
