#include "draw/tiers.h"

#include "draw/tile_grid.h"

// Each step back in z starts a batch. With more of them than this, runs are put in tiers.
#define MOST_STEPS_BACK 64
// Whether runs touch is judged on a grid of up to this many tiles each way.
#define TILES 80

static bool has_own_z(const Run *run) {
  return run->depth && !(run->placement | run->child | (run->features & FEATURE_MESH));
}

// Whether only their depths could keep a run, which is not the first, out of the batch of the one before.
static bool goes_on_in_z(const Run *run) {
  const Run *last = run - 1;
  return has_own_z(run) && has_own_z(last) && run->state == last->state && run->group == last->group &&
         run->layer == last->layer;
}

// A bake has no lens, and goes by the usual one.
static bool lower_is_nearer(const Stream *stream, const Run *run) {
  const Lens *lens = stream->states.items[run->state].lens;
  return lens && !lens->higher_is_nearer;
}

static uint32_t nearness_of(const Stream *stream, const Run *run) {
  return sort_key_of(lower_is_nearer(stream, run) ? -run->z : run->z);
}

// How near a later run must be to pass the test wherever this one has been.
static uint32_t bar_of(const Stream *stream, const Run *run) {
  return run->depth == DEPTH_WRITES_ALONE ? UINT32_MAX : run->depth == DEPTH_WRITES ? nearness_of(stream, run) : 0;
}

bool iso_needs_tiers(const Stream *stream) {
  uint32_t steps = 0, bar = 0;
  array_each (run, &stream->runs) {
    if (!has_own_z(run)) continue;
    steps += nearness_of(stream, run) < bar;
    if (run->depth >= DEPTH_WRITES) bar = bar_of(stream, run);
  }
  return steps > MOST_STEPS_BACK;
}

// The lowest tier, from `tier` up, that follows all the earlier runs that this one touches and holds none that hides
// it. A tile has its highest tier, above the highest bar in that tier.
static uint32_t take_tier(const Writer *writer, const Run *run, const TileGrid *grid, uint32_t tier) {
  Box box = iso_quads_bounds(&writer->stream, run->first, run->count);
  // In a bake at half its size, antialiasing and strokes in screen units reach twice as far.
  if (writer->is_bake)
    box = box_grown(box, run->features & FEATURE_PARTS ? 0.5 * lesser(box.x1 - box.x0, box.y1 - box.y0) : 1);
  TileBox tiles = tiles_touched(grid, box);
  uint64_t highest = (uint64_t)tier << 32;
  for (int marks = 0; marks < 2; marks++) {
    for (int32_t y = tiles.row0; y < tiles.row1; y++) {
      for (int32_t x = tiles.column0; x < tiles.column1; x++) {
        uint64_t *tile = &writer->tiles.items[y * grid->columns + x];
        if (*tile > highest && !marks) highest = *tile;
        if (*tile < highest && marks) *tile = highest;
      }
    }
    if (marks) break;
    tier = (uint32_t)(highest >> 32) + ((uint32_t)highest > nearness_of(&writer->stream, run));
    highest = (uint64_t)tier << 32 | bar_of(&writer->stream, run);
  }
  return tier;
}

// A tier can be one batch, so there are only as many as there are steps back in a chain of runs that touch.
bool iso_sort_by_tier(Writer *writer) {
  Stream *stream = &writer->stream;
  TileGrid grid = tile_grid(writer->region, TILES, 1);
  uint64_t *tiles = array_resize(&writer->tiles, (uint32_t)(grid.columns * grid.rows));
  uint32_t below = 0, highest = 0;
  SortEntry *entries = array_resize(&writer->sorter.entries, stream->runs.count);
  if (!tiles || !entries) return false;
  memset(tiles, 0, sizeof *tiles * writer->tiles.count);
  for (uint32_t i = 0; i < stream->runs.count; i++) {
    Run *run = &stream->runs.items[i];
    if (!i || !goes_on_in_z(run)) below = highest;
    uint32_t tier = below + 1;
    if (has_own_z(run)) {
      tier = take_tier(writer, run, &grid, tier);
      run->tier = 2 * tier + lower_is_nearer(stream, run);
    }
    if (tier > highest) highest = tier;
    entries[i] = (SortEntry){tier, i};
  }
  writer_limit_shrinking(writer);
  return iso_sort(&writer->sorter);
}
