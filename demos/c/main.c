// A plain C program: Emscripten gives it a WebGL2 context and a frame loop, and isoline.h does the drawing.
#include <emscripten/html5.h>
#include <math.h>
#include <stdio.h>

#include "isoline.h"

#define CANVAS "canvas"
#define COUNT(array) (sizeof(array) / sizeof *(array))

static const double TAU = 6.283185307179586, GOLDEN_ANGLE = 2.399963229728653;
enum { SEEDS = 900, PETALS = 34, HEAD_RADIUS = 172, FLOWER_SIZE = 620 };

// Keeps the drawing buffer at the canvas's CSS size times the pixel ratio.
static void follow_canvas(iso_draw *draw) {
  double width, height, ratio = emscripten_get_device_pixel_ratio();
  emscripten_get_element_css_size(CANVAS, &width, &height);
  int pixel_width = (int)fmax(1, round(width * ratio)), pixel_height = (int)fmax(1, round(height * ratio));
  if (pixel_width == iso_pixel_width(draw, 0) && pixel_height == iso_pixel_height(draw, 0)) return;
  emscripten_set_canvas_element_size(CANVAS, pixel_width, pixel_height);
  iso_resize(draw, pixel_width, pixel_height, width, height, ratio);
}

static void set_radial(iso_draw *draw, double radius, uint32_t inner, uint32_t middle, uint32_t outer) {
  const iso_stop stops[] = {{0.1, 1, inner}, {0.62, 1, middle}, {1, 1, outer}};
  iso_set_gradient(
      draw, &(iso_gradient){.kind = ISO_GRADIENT_RADIAL, .radius = radius, .stops = stops, .stop_count = COUNT(stops)});
}

static void draw_petals(iso_draw *draw, double time, double turn, double length) {
  // clang-format off
  static const double outline[] = {
      ISO_MOVE_TO, 165, 0,
      ISO_BEZIER_CURVE_TO, 195, -26, 250, -25, 290, 0,
      ISO_BEZIER_CURVE_TO, 250, 25, 195, 26, 165, 0,
      ISO_CLOSE_PATH};
  // clang-format on
  static const iso_path petal = {outline, COUNT(outline), .key = 1};
  for (int i = 0; i < PETALS; i++) {
    double angle = TAU * (i + turn) / PETALS;
    iso_push(draw);
    iso_rotate(draw, angle);
    iso_scale(draw, length + 0.02 * sin(5 * angle + time), 1);
    iso_fill_path(draw, &petal, ISO_NONZERO);
    iso_pop(draw);
  }
}

static void draw_seeds(iso_draw *draw, double time) {
  for (int i = 1; i < SEEDS; i++) {
    double out = sqrt((double)i / SEEDS), angle = i * GOLDEN_ANGLE;
    double radius = (2.4 + 1.6 * out) * (1 + 0.24 * sin(9 * out - 1.4 * time));
    iso_fill_circle(draw, HEAD_RADIUS * out * cos(angle), HEAD_RADIUS * out * sin(angle), radius);
  }
}

static EM_BOOL frame(double milliseconds, void *user) {
  iso_draw *draw = user;
  double time = milliseconds / 1000;
  follow_canvas(draw);
  if (!iso_begin_frame(draw)) return EM_TRUE;
  iso_set_camera(draw, 0, 0, fmin(iso_width(draw), iso_height(draw)) / FLOWER_SIZE, 0.03 * time);

  iso_set_color(draw, 0x8d93b0, 0.13);
  for (int ring = 0; ring < 12; ring++) iso_stroke_circle(draw, 0, 0, 320 + ring * (24 + 2.5 * ring));

  set_radial(draw, 290, 0x0f1220, 0x7a3560, 0xff7a66);
  draw_petals(draw, time, 0.5, 1);
  set_radial(draw, 290, 0xff7a66, 0xff8f66, 0xffe2a0);
  draw_petals(draw, time + 2, 0, 0.92);

  iso_set_color(draw, 0x171b2e, 1);
  iso_fill_circle(draw, 0, 0, HEAD_RADIUS + 8);
  set_radial(draw, HEAD_RADIUS, 0x3fd0bd, 0x9b7bff, 0xff7a66);
  draw_seeds(draw, time);

  iso_end_frame(draw);
  return EM_TRUE;
}

int main(void) {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  // isoline computes its own antialiasing.
  attributes.antialias = attributes.depth = EM_FALSE;
  if (emscripten_webgl_make_context_current(emscripten_webgl_create_context(CANVAS, &attributes)) != 0 ||
      !emscripten_webgl_get_current_context()) {
    (void)fputs("This browser has no WebGL2.\n", stderr);
    return 1;
  }
  iso_draw *draw = iso_create(&(iso_options){.background = 0x0f1220, .background_alpha = 1});
  if (!draw) return 1;
  emscripten_request_animation_frame_loop(frame, draw);
  return 0;
}
