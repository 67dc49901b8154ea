// z and meshes through the C API, where the sanitizers see what lists and frames keep.
#include "canvas.h"

static const float left_half[] = {0, 0, 0, 32, 0, 0, 0, 64, 0, 32, 64, 0};
static const uint32_t two_triangles[] = {0, 1, 2, 2, 1, 3};

static void fill_at(iso_draw *draw, double z) {
  iso_push(draw);
  iso_set_z(draw, z);
  iso_fill_rect(draw, 0, 0, CANVAS_SIZE, CANVAS_SIZE, 0);
  iso_pop(draw);
}

TEST(a_list_keeps_its_mesh_and_shader_which_hide_what_is_behind) {
  iso_draw *draw = open_canvas((iso_options){.depth = true});
  iso_mesh mesh = iso_create_mesh(draw, 4, left_half, NULL, NULL, NULL, 0, two_triangles, 6);
  iso_mesh_shader shader =
      iso_create_mesh_shader(draw, "void main() { gl_Position = projection * view * model * vec4(position, 1.0); }",
                             "uniform vec4 shade; out vec4 result; void main() { result = shade; }");
  iso_set_mesh_uniform(draw, shader, "shade", NUMBERS(0, 1, 0, 1), 0, ISO_SPREAD_PAD, ISO_FILTER_DEFAULT);
  iso_begin_record(draw);
  iso_draw_mesh(draw, mesh, &(iso_material){.alpha = 1, .shader = shader});
  iso_list list = iso_end_record(draw, 0);
  iso_destroy_mesh(draw, mesh);
  iso_destroy_mesh_shader(draw, shader);

  for (int z = -1; z <= 1; z += 2) {
    iso_begin_frame(draw);
    iso_set_matrix(draw, ISO_MODEL, (const float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 32, 0, 0, 1});
    iso_replay(draw, list);
    fill_at(draw, z);
    iso_end_frame(draw);
    CHECK_PIXEL(draw, 10, 10, RED);
    CHECK_PIXEL(draw, 50, 10, z < 0 ? GREEN : RED);
  }
  close_canvas(draw);
}

TEST(steady_frames_of_meshes_and_z_allocate_nothing) {
  pool_recycles = true;
  iso_draw *draw = open_canvas((iso_options){.depth = true});
  iso_mesh mesh = iso_create_mesh(draw, 4, left_half, NULL, NULL, NULL, 0, two_triangles, 6);
  uint32_t settled = 0;
  for (int frame = 0; frame < 10; frame++) {
    if (frame == 5) settled = allocation_count;
    iso_begin_frame(draw);
    iso_set_camera(draw, 32 + frame, 32, 1, 0);
    for (int i = 0; i < 100; i++) {
      iso_push(draw);
      iso_set_matrix(draw, ISO_MODEL, (const float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, (float)i, 1});
      iso_draw_mesh(draw, mesh, &(iso_material){.rgb = 0x00ff00, .alpha = 1, .light = {0, 0, 1, 1}});
      iso_pop(draw);
    }
    fill_at(draw, 50);
    iso_end_frame(draw);
  }
  CHECK(allocation_count == settled);
  CHECK_PIXEL(draw, 10, 10, GREEN);
  CHECK_PIXEL(draw, 50, 10, RED);
  close_canvas(draw);
}
