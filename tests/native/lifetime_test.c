// Resources and contexts that end while something still uses them, and what a frame allocates.
#include "canvas.h"

typedef struct Resources {
  iso_font font;
  iso_shader shader;
  iso_shape shape;
  iso_target target;
  iso_list list;
} Resources;

static void draw_ellipse_path(iso_draw *draw, double x, double y, uint32_t key) {
  iso_fill_path(draw, &(iso_path){NUMBERS(ISO_ELLIPSE, x, y, 7, 6, 0, 0, 2 * PI, 0), key}, ISO_NONZERO);
}

static Resources create_resources(iso_draw *draw) {
  Resources made = {load_font(draw), iso_create_shader(draw, GREEN_SHADER), iso_create_shape(draw, DISC_SHAPE),
                    filled_target(draw, 0x00ff00), 0};
  if (iso_begin_record(draw)) {
    draw_ellipse_path(draw, 8, 56, 1);
    made.list = iso_end_record(draw, 0);
  }
  return made;
}

static void destroy_resources(iso_draw *draw, const Resources *resources) {
  iso_destroy_font(draw, resources->font);
  iso_destroy_shader(draw, resources->shader);
  iso_destroy_shader(draw, resources->shape);
  iso_destroy_target(draw, resources->target);
  iso_destroy_list(draw, resources->list);
}

static void use_resources(iso_draw *draw, const Resources *resources) {
  iso_set_font(draw, resources->font);
  iso_set(draw, ISO_FONT_SIZE, 60);
  iso_set(draw, ISO_TEXT_ALIGN, ISO_ALIGN_CENTER);
  iso_text(draw, "I", 32, 0);
  iso_fill_shape(draw, resources->shape, 0, 0, 16, 16, NUMBERS(8, 8, 7));
  iso_image(draw, resources->target, 48, 0, 16, 16);
  iso_replay(draw, resources->list);
  iso_set_shader(draw, resources->shader);
  iso_fill_circle(draw, 56, 56, 7);
}

static iso_list record_use(iso_draw *draw, const Resources *resources) {
  if (!iso_begin_record(draw)) return 0;
  use_resources(draw, resources);
  return iso_end_record(draw, 0);
}

static void check_picture(iso_draw *draw, uint32_t target_pixel) {
  CHECK_PIXEL(draw, 32, 32, RED);
  CHECK_PIXEL(draw, 8, 8, RED);
  CHECK_PIXEL(draw, 56, 8, target_pixel);
  CHECK_PIXEL(draw, 8, 56, RED);
  CHECK_PIXEL(draw, 56, 56, GREEN);
  CHECK_PIXEL(draw, 8, 32, CLEAR);
}

static void show_list(iso_draw *draw, iso_list list) {
  if (!iso_begin_frame(draw)) return;
  iso_replay(draw, list);
  iso_end_frame(draw);
}

TEST(a_frame_outlives_the_resources_it_used) {
  iso_draw *draw = open_canvas((iso_options){0});
  Resources resources = create_resources(draw);
  CHECK(iso_begin_frame(draw));
  iso_set(draw, ISO_ID, 7);
  use_resources(draw, &resources);
  destroy_resources(draw, &resources);
  iso_end_frame(draw);
  check_picture(draw, GREEN);
  CHECK(iso_pick(draw, 32, 32, 0) == 7 && iso_pick(draw, 8, 56, 0) == 7 && iso_pick(draw, 1, 32, 0) == 0);
  close_canvas(draw);
}

TEST(a_list_outlives_the_resources_it_used) {
  iso_draw *draw = open_canvas((iso_options){0});
  Resources resources = create_resources(draw);
  iso_list list = record_use(draw, &resources);
  destroy_resources(draw, &resources);
  for (int frame = 0; frame < 100; frame++) show_list(draw, list);
  check_picture(draw, GREEN);
  close_canvas(draw);
}

TEST(destroyed_handles_are_refused_and_draw_nothing) {
  uint32_t errors = 0;
  iso_draw *draw = open_canvas((iso_options){.on_error = count_error, .user = &errors});
  Resources stale = create_resources(draw);
  destroy_resources(draw, &stale);
  create_resources(draw);
  CHECK(iso_begin_frame(draw) && errors == 0);
  CHECK(!iso_set_font(draw, stale.font) && !iso_set_shader(draw, stale.shader));
  iso_fill_shape(draw, stale.shape, 0, 0, 16, 16, NUMBERS(8, 8, 7));
  iso_image(draw, stale.target, 0, 0, 16, 16);
  iso_replay(draw, stale.list);
  iso_end_frame(draw);
  CHECK(errors == 5 && covered_area(draw) == 0);
  close_canvas(draw);
}

// Each list is given the next one only after it was made, so no recording sees how deep the chain has become.
TEST(a_chain_of_replaced_lists_may_be_of_any_length) {
  enum { LENGTH = 100000 };
  static iso_list chain[LENGTH];
  uint32_t errors = 0;
  iso_draw *draw = open_canvas((iso_options){.on_error = count_error, .user = &errors});
  for (int i = 0; i < LENGTH; i++) {
    CHECK(iso_begin_record(draw));
    iso_fill_rect(draw, 0, 0, 8, 8, 0);
    chain[i] = iso_end_record(draw, 0);
    if (!i) continue;
    CHECK(iso_begin_record(draw));
    iso_replay(draw, chain[i]);
    CHECK(iso_end_record(draw, chain[i - 1]));
  }
  for (int length = 70; length > 60; length--) {
    note("the last %d", length);
    show_list(draw, chain[LENGTH - length]);
    CHECK(covered_area(draw) == (length > 64 ? 0 : 64) && errors == 1);
  }
  show_list(draw, chain[0]);
  CHECK(covered_area(draw) == 0);
  for (int i = LENGTH; i--;) iso_destroy_list(draw, chain[i]);
  close_canvas(draw);
}

TEST(the_context_can_be_destroyed_in_any_scope) {
  for (int depth = 0; depth <= 5; depth++) {
    note("depth %d", depth);
    iso_draw *draw = open_canvas((iso_options){0});
    Resources resources = create_resources(draw);
    for (int scope = 0; scope < depth; scope++) {
      if (scope == 0) CHECK(iso_begin_frame(draw));
      if (scope == 1) CHECK(iso_begin_target(draw, filled_target(draw, 0), false, 0, 0));
      if (scope == 2) CHECK(iso_begin_isolate(draw, 0.5, ISO_BLEND_ADD));
      if (scope == 3) CHECK(iso_begin_record(draw));
      CHECK(iso_push(draw));
      iso_clip_rect(draw, 1, 1, 60, 60, 9);
      use_resources(draw, &resources);
    }
    if (depth == 5) {
      iso_begin_shape_group(draw);
      iso_fill_shape(draw, resources.shape, 0, 0, 16, 16, NUMBERS(8, 8, 7));
    }
    close_canvas(draw);
  }
}

TEST(handles_work_again_on_a_restored_context) {
  iso_draw *draw = open_canvas((iso_options){0});
  Resources resources = create_resources(draw);
  iso_list list = record_use(draw, &resources);
  for (int loss = 0; loss < 2; loss++) {
    for (int frame = 0; frame < 3; frame++) show_list(draw, list);
    check_picture(draw, GREEN);
    iso_context_lost(draw);
    replace_gl_context();
    show_list(draw, list);
    CHECK(iso_get_stats(draw)->draw_calls == 0 && iso_get_stats(draw)->gl_objects == 0);
    iso_context_restored(draw);
    show_list(draw, list);
    check_picture(draw, CLEAR);
    CHECK(iso_begin_target(draw, resources.target, true, 0x00ff00, 1));
    iso_end_target(draw);
  }
  close_canvas(draw);
}

TEST(drawing_recovers_from_any_failed_allocation) {
  for (uint32_t failing = 1, made = 1; failing <= made; failing++) {
    note("allocation %u", failing);
    uint32_t errors = 0;
    iso_draw *draw = open_canvas((iso_options){.on_error = count_error, .user = &errors});
    allocation_count = 0;
    failing_allocation = failing;
    Resources resources = create_resources(draw);
    show_list(draw, record_use(draw, &resources));
    made = allocation_count;
    failing_allocation = 0;
    resources = create_resources(draw);
    show_list(draw, record_use(draw, &resources));
    check_picture(draw, GREEN);
    close_canvas(draw);
  }
}

// Its runs are put in order, then in piles, and each disc needs a style of its own.
static iso_list record_layered_discs(iso_draw *draw) {
  CHECK(iso_begin_record(draw));
  for (int i = 0; i < 200; i++) {
    iso_set(draw, ISO_LAYER, i % 2);
    iso_set(draw, ISO_BLEND, i / 2 % 2 ? ISO_BLEND_SCREEN : ISO_BLEND_NORMAL);
    iso_set(draw, ISO_ANTIALIAS, 2 + i % 3);
    iso_fill_circle(draw, 8 + 48 * (i / 2 % 2), 32, 5);
  }
  return iso_end_record(draw, 0);
}

TEST(a_bake_recovers_from_any_failed_allocation) {
  for (uint32_t failing = 1, made = 1; failing <= made; failing++) {
    note("allocation %u", failing);
    uint32_t errors = 0;
    iso_draw *draw = open_canvas((iso_options){.on_error = count_error, .user = &errors});
    iso_list list = record_layered_discs(draw);
    allocation_count = 0;
    failing_allocation = failing;
    show_list(draw, list);
    made = allocation_count;
    failing_allocation = 0;
    show_list(draw, list);
    CHECK_PIXEL(draw, 8, 32, RED);
    CHECK_PIXEL(draw, 56, 32, RED);
    close_canvas(draw);
  }
}

static void draw_busy_frame(iso_draw *draw, const Resources *resources, iso_shader shader, uint32_t frame) {
  double wobble = 4 * sin(frame);
  char label[16];
  CHECK(snprintf(label, sizeof label, "fps %04u", frame * 37 % 10000) > 0);
  CHECK(iso_begin_frame(draw));
  iso_set(draw, ISO_ID, frame + 1);
  for (int i = 0; i < 50; i++) {
    iso_set(draw, ISO_LAYER, i % 3);
    iso_fill_circle(draw, i + wobble, 20, 5);
    iso_stroke_rect(draw, i, 20 + wobble, 9, 9, 2);
  }
  iso_text(draw, label, 0, 30);
  draw_ellipse_path(draw, 30 + wobble, 30, 100 + frame);
  iso_polyline(draw, (double[]){4, 4, 30, 40 + wobble, 60, 4}, 3, false);
  iso_stop stops[] = {{0, 1, frame}, {1, 1, 0xffffff}};
  iso_set_gradient(draw, &(iso_gradient){.to_x = 40 + wobble, .stops = stops, .stop_count = 2});
  iso_clip_path(draw, &(iso_path){NUMBERS(ISO_ELLIPSE, 32, 32, 60 + wobble, 35, 0, 0, 2 * PI, 0), 0}, ISO_NONZERO);
  iso_clip_rect(draw, wobble, 0, 64, 64, 4);
  CHECK(iso_begin_isolate(draw, 0.5, ISO_BLEND_NORMAL));
  iso_fill_circle(draw, 30, 30 + wobble, 9);
  iso_fill_circle(draw, 36, 30, 9);
  iso_end_isolate(draw);
  iso_set_shader(draw, shader);
  iso_set_uniform(draw, "u_color", NUMBERS(0, 0, wobble, 1));
  use_resources(draw, resources);
  iso_end_frame(draw);
}

TEST(a_steady_frame_allocates_nothing) {
  pool_recycles = true;
  iso_draw *draw = open_canvas((iso_options){0});
  Resources resources = create_resources(draw);
  iso_shader shader = compiled(draw, iso_create_shader(draw, UNIFORM_SHADER));
  uint32_t frame = 0;
  while (frame < 300) draw_busy_frame(draw, &resources, shader, frame++);
  CHECK(allocation_count > 0);
  allocation_count = 0;
  while (frame < 600) draw_busy_frame(draw, &resources, shader, frame++);
  CHECK_NEAR(allocation_count, 0, 0);
  CHECK_PIXEL(draw, 56, 56, GREEN);
  close_canvas(draw);
}
