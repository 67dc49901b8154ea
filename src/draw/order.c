// Paint order: by group, then layer, then call order. Runs that sort by y trade places only with each other, so a
// background drawn first stays behind them and a label drawn last stays in front. Draws with a z may then
// pass others that they do not touch, which changes no pixel.
#include "draw/writer.h"

// Each step back in z starts a batch. With more of them than this, runs are put in tiers.
#define MOST_STEPS_BACK 64
// Whether runs touch is judged on a grid of this many cells each way.
#define TIER_CELLS 64

static bool is_in_order(const Stream *stream) {
  for (uint32_t i = 0; i < stream->runs.count; i++) {
    const Run *run = &stream->runs.items[i];
    if (run->group || run->sorts_by_y || (i && run->layer < run[-1].layer)) return false;
  }
  return true;
}

static bool sort_runs(Writer *writer, bool only_by_y) {
  const Run *runs = writer->stream.runs.items;
  Sorter *sorter = &writer->sorter;
  sorter->entries.count = 0;
  for (uint32_t i = 0; i < writer->stream.runs.count; i++)
    if ((!only_by_y || runs[i].sorts_by_y) &&
        !array_push(&sorter->entries, (SortEntry){sort_key_of(runs[i].sort_y), i}))
      return false;
  if (only_by_y && !iso_sort(sorter)) return false;
  array_each (entry, &sorter->entries) entry->key = sort_key_of(runs[entry->index].layer);
  if (!iso_sort(sorter)) return false;
  array_each (entry, &sorter->entries) entry->key = runs[entry->index].group;
  return iso_sort(sorter);
}

// Rewrites the runs and their quads in the sorter's order.
static bool follow_sorter(Writer *writer) {
  Stream *stream = &writer->stream;
  if (!array_resize(&writer->spare_quads, stream->quads.count)) return false;
  array_swap(&stream->runs, &writer->spare_runs);
  array_swap(&stream->quads, &writer->spare_quads);
  stream->runs.count = stream->quads.count = 0;
  const uint32_t *next_by_y = writer->by_y.items;
  array_each (entry, &writer->sorter.entries) {
    Run run = writer->spare_runs.items[entry->index];
    if (run.sorts_by_y) run = writer->spare_runs.items[*next_by_y++];
    run.sorts_by_y = false;
    if (!run.placement) {
      memcpy(stream->quads.items + stream->quads.count, writer->spare_quads.items + run.first,
             run.count * sizeof(Quad));
      run.first = stream->quads.count;
      stream->quads.count += run.count;
    }
    iso_writer_add_run(writer, &run);
  }
  return true;
}

static bool reorder(Writer *writer) {
  if (!sort_runs(writer, true) || !array_resize(&writer->by_y, writer->sorter.entries.count)) return false;
  for (uint32_t i = 0; i < writer->by_y.count; i++) writer->by_y.items[i] = writer->sorter.entries.items[i].index;
  return sort_runs(writer, false) && follow_sorter(writer);
}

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

static uint32_t count_steps_back(const Stream *stream) {
  uint32_t steps = 0, bar = 0;
  array_each (run, &stream->runs) {
    if (!has_own_z(run)) continue;
    steps += nearness_of(stream, run) < bar;
    if (run->depth >= DEPTH_WRITES) bar = bar_of(stream, run);
  }
  return steps;
}

static uint32_t cell_at(double pixel, double start, double end) {
  return (uint32_t)clamp((pixel - start) * TIER_CELLS / (end - start), 0, TIER_CELLS - 1);
}

// The lowest tier, from `tier` up, that follows all the earlier runs that this one touches and holds none that hides
// it. A cell has its highest tier, above the highest bar in that tier.
static uint32_t take_tier(const Writer *writer, const Run *run, uint64_t *cells, uint32_t tier) {
  Box box = iso_quads_bounds(&writer->stream, run->first, run->count), all = writer->region;
  // In a bake at half its size, antialiasing and strokes in screen units reach twice as far.
  if (writer->is_bake)
    box = box_grown(box, run->features & FEATURE_PARTS ? 0.5 * lesser(box.x1 - box.x0, box.y1 - box.y0) : 1);
  uint32_t left = cell_at(box.x0, all.x0, all.x1), right = cell_at(box.x1, all.x0, all.x1);
  uint32_t top = cell_at(box.y0, all.y0, all.y1), bottom = cell_at(box.y1, all.y0, all.y1);
  uint64_t highest = (uint64_t)tier << 32;
  for (int marks = 0; marks < 2; marks++) {
    for (uint32_t y = top; y <= bottom; y++) {
      for (uint32_t x = left; x <= right; x++) {
        uint64_t *cell = &cells[y * TIER_CELLS + x];
        if (*cell > highest && !marks) highest = *cell;
        if (*cell < highest && marks) *cell = highest;
      }
    }
    if (marks) break;
    tier = (uint32_t)(highest >> 32) + ((uint32_t)highest > nearness_of(&writer->stream, run));
    highest = (uint64_t)tier << 32 | bar_of(&writer->stream, run);
  }
  return tier;
}

// A tier can be one batch, so there are only as many as there are steps back in a chain of runs that touch.
static bool put_in_tiers(Writer *writer) {
  Stream *stream = &writer->stream;
  uint64_t *cells = array_resize(&writer->tier_cells, TIER_CELLS * TIER_CELLS);
  uint32_t below = 0, highest = 0;
  SortEntry *entries = array_resize(&writer->sorter.entries, stream->runs.count);
  if (!cells || !entries) return false;
  memset(cells, 0, sizeof *cells * TIER_CELLS * TIER_CELLS);
  for (uint32_t i = 0; i < stream->runs.count; i++) {
    Run *run = &stream->runs.items[i];
    if (!i || !goes_on_in_z(run)) below = highest;
    uint32_t tier = below + 1;
    if (has_own_z(run)) {
      tier = take_tier(writer, run, cells, tier);
      run->tier = 2 * tier + lower_is_nearer(stream, run);
    }
    if (tier > highest) highest = tier;
    entries[i] = (SortEntry){tier, i};
  }
  writer_limit_scale(writer, 0.5, INFINITY);
  return iso_sort(&writer->sorter) && follow_sorter(writer);
}

void iso_writer_put_in_order(Writer *writer) {
  Stream *stream = &writer->stream;
  if (!is_in_order(stream) && !reorder(writer)) writer->out_of_memory = true;
  if (!writer->out_of_memory && count_steps_back(stream) > MOST_STEPS_BACK && !put_in_tiers(writer))
    writer->out_of_memory = true;
  stream->top_runs = stream->groups.count ? 0 : stream->runs.count;
  for (uint32_t i = 0; stream->groups.count && i < stream->runs.count; i++) {
    uint32_t number = stream->runs.items[i].group;
    Group *group = number ? &stream->groups.items[number - 1] : NULL;
    if (group && !group->end_run) group->first_run = i;
    *(group ? &group->end_run : &stream->top_runs) = i + 1;
  }
}
