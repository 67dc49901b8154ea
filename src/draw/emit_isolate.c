// Isolated groups without effects.
#include "draw/bake.h"
#include "draw/emit.h"

Outer iso_outer_of_layer(const Pen *pen, Box region) {
  Outer inner = iso_outer_root(&pen->matrix, region);
  inner.state = pen->outer.state;
  inner.state.render = (iso_render_state){0};
  inner.shaded = pen->outer.shaded;
  inner.deep = depth_in_layer(pen->outer.deep);
  inner.depth = pen->outer.depth + 1;
  return inner;
}

void iso_emit_isolate(Pen *pen, const Item *item) {
  if (item_content(item)->summary.has_effects) {
    iso_emit_effects(pen, item);
    return;
  }
  Writer *writer = pen->writer;
  Stream *stream = &writer->stream;
  // A bake may be shown at half its size, where strokes in screen units reach twice as far.
  Box bounds = box_grown(iso_pen_bounds(pen, item),
                         writer->is_bake * item_content(item)->summary.screen_reach * writer->pixel_ratio);
  if (!iso_is_within_limits(pen, &item_content(item)->summary) || !iso_pen_prepare(pen, item, box_grown(bounds, 2)))
    return;
  bounds = box_intersection(box_grown(bounds, 2), pen->cull);
  if (!array_push(&stream->groups, (Group){.bounds = bounds})) {
    writer->out_of_memory = true;
    return;
  }
  writer_limit_shrinking(writer);
  Outer inner = iso_outer_of_layer(pen, box_intersection(pen->outer.region, bounds));
  inner.group = stream->groups.count;
  iso_emit_content(pen->tools, writer, item_content(item), ALL_PARTS, &inner);

  pen->run.child = inner.group;
  Quad *quad = iso_pen_add_run(pen, 1, FEATURE_IMAGE, false);
  pen->run.child = pen->open_run = 0;
  if (quad)
    *quad = (Quad){.f = {(float)bounds.x0, (float)bounds.y0, (float)bounds.x1, (float)bounds.y1},
                   .color = pen->color,
                   .meta = pen_meta(pen, KIND_IMAGE, 0)};
}
