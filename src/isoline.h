// isoline: an immediate-mode 2D renderer for OpenGL ES 3.0 and WebGL2.
//
// Units are drawing units (CSS pixels on a page), angles are radians. Everything hangs off an iso_draw, which needs
// its GL context to be current. A bad call is skipped and reported once to `on_error`; drawing goes on.
#ifndef ISOLINE_H
#define ISOLINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef ISO_API
#define ISO_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct iso_draw iso_draw;

// Handles are never 0. A destroyed handle is recognised and refused. What a frame or a list still uses lives on
// until they let go of it.
typedef uint32_t iso_font;
typedef uint32_t iso_shader;
typedef uint32_t iso_shape;
typedef uint32_t iso_list;
typedef uint32_t iso_target;

// ---- Context and frames ---------------------------------------------------------------------------------------------
// Create a context, give it a size, then draw between iso_begin_frame and iso_end_frame. The picture goes to
// framebuffer 0. A frame sets all the GL state that it needs and does not put it back.

typedef void iso_error_callback(void *user, const char *code, const char *message);

typedef enum iso_resolution_scale { ISO_SCALE_FIT, ISO_SCALE_INTEGER } iso_resolution_scale;

// Zero is the default for every member.
typedef struct iso_options {
  uint32_t background;                     // 0xRRGGBB
  double background_alpha;                 // 0 to 1
  bool centered;                           // origin at the centre and y up, instead of top-left and y down
  bool depth;                              // a depth and a stencil buffer
  int resolution_width, resolution_height; // a fixed virtual screen, scaled into the framebuffer
  iso_resolution_scale resolution_scale;
  iso_error_callback *on_error; // must not call into the iso_draw; the default prints to stderr
  void *user;
} iso_options;

typedef struct iso_stats {
  double draw_calls, quads, uploaded_bytes; // of the last frame
  double gl_objects;                        // now
} iso_stats;

// NULL when memory has run out.
iso_draw *iso_create(const iso_options *options);
ISO_API void iso_destroy(iso_draw *draw);
// The framebuffer's size in pixels, the view's size in drawing units, and pixels per unit. Call it between frames.
ISO_API void iso_resize(iso_draw *draw, int pixel_width, int pixel_height, double width, double height,
                        double pixel_ratio);
ISO_API double iso_width(iso_draw *draw);
ISO_API double iso_height(iso_draw *draw);

// The calls that begin a scope return false when they refuse; then skip the body and the matching end. Settings and
// pushes made inside a scope end with it.
ISO_API bool iso_begin_frame(iso_draw *draw);
ISO_API void iso_end_frame(iso_draw *draw);

// Writes a target's pixels, or the framebuffer's for target 0: RGBA with straight alpha, top row first.
ISO_API bool iso_read_pixels(iso_draw *draw, iso_target target, uint8_t *rgba);
ISO_API int iso_pixel_width(iso_draw *draw, iso_target target);
ISO_API int iso_pixel_height(iso_draw *draw, iso_target target);
ISO_API const iso_stats *iso_get_stats(iso_draw *draw);

// While the GL context is lost, frames draw nothing. Afterwards every handle works again; targets come back empty.
ISO_API void iso_context_lost(iso_draw *draw);
ISO_API void iso_context_restored(iso_draw *draw);

// ---- Settings -------------------------------------------------------------------------------------------------------
// Every draw captures the settings of its moment. iso_push saves them all, with the transform and the clip.
// The setters that return a bool give false, and change nothing, when they refuse a value.

typedef enum iso_setting {
  ISO_OPACITY,
  ISO_ANTIALIAS,
  ISO_CHUBBINESS,
  ISO_LINE_WIDTH,
  ISO_LINE_CAP,  // an iso_line_cap
  ISO_LINE_JOIN, // an iso_line_join
  ISO_MITER_LIMIT,
  ISO_DASH_OFFSET,
  ISO_STROKE_UNITS, // an iso_stroke_units
  ISO_LAYER,
  ISO_SORT_BY_Y, // 0 or 1
  ISO_BLEND,     // an iso_blend
  ISO_SAMPLING,  // an iso_sampling
  ISO_ID,
  ISO_FONT_SIZE,
  ISO_TEXT_ALIGN,    // an iso_text_align
  ISO_TEXT_BASELINE, // an iso_text_baseline
  ISO_SETTING_COUNT
} iso_setting;

typedef enum iso_line_cap { ISO_CAP_BUTT, ISO_CAP_ROUND, ISO_CAP_SQUARE } iso_line_cap;
typedef enum iso_line_join { ISO_JOIN_MITER, ISO_JOIN_ROUND, ISO_JOIN_BEVEL } iso_line_join;
typedef enum iso_stroke_units { ISO_UNITS_WORLD, ISO_UNITS_SCREEN } iso_stroke_units;
typedef enum iso_blend {
  ISO_BLEND_NORMAL,
  ISO_BLEND_ADD,
  ISO_BLEND_MULTIPLY,
  ISO_BLEND_SCREEN,
  ISO_BLEND_ERASE
} iso_blend;
typedef enum iso_sampling { ISO_SAMPLE_DEFAULT, ISO_SAMPLE_PIXEL, ISO_SAMPLE_NEAREST, ISO_SAMPLE_LINEAR } iso_sampling;
typedef enum iso_text_align { ISO_ALIGN_LEFT, ISO_ALIGN_CENTER, ISO_ALIGN_RIGHT } iso_text_align;
typedef enum iso_text_baseline {
  ISO_BASELINE_TOP,
  ISO_BASELINE_MIDDLE,
  ISO_BASELINE_ALPHABETIC,
  ISO_BASELINE_BOTTOM
} iso_text_baseline;

ISO_API bool iso_push(iso_draw *draw);
ISO_API bool iso_pop(iso_draw *draw);
ISO_API bool iso_set(iso_draw *draw, iso_setting setting, double value);
ISO_API double iso_get(iso_draw *draw, iso_setting setting);

// Colours are 0xRRGGBB with a straight alpha from 0 to 1.
ISO_API void iso_set_color(iso_draw *draw, uint32_t rgb, double alpha);
ISO_API void iso_set_tint(iso_draw *draw, uint32_t rgb, double alpha);
// A width or radius of 0 turns these off.
ISO_API bool iso_set_outline(iso_draw *draw, uint32_t rgb, double alpha, double width);
ISO_API bool iso_set_glow(iso_draw *draw, uint32_t rgb, double alpha, double radius);
ISO_API bool iso_set_dash(iso_draw *draw, const double *lengths, uint32_t count);
ISO_API bool iso_set_attributes(iso_draw *draw, double x, double y, double z, double w);

// Both take x, y, width and height on the target, or NULL for none. A viewport moves the origin, the camera's centre
// and iso_width to its box, and cuts drawing off at its sides.
ISO_API bool iso_set_scissor(iso_draw *draw, const double *box);
ISO_API bool iso_set_viewport(iso_draw *draw, const double *box);

// ---- Transform and camera -------------------------------------------------------------------------------------------
// The camera applies after the transform and puts the world point (x, y) at the view's centre.

ISO_API void iso_translate(iso_draw *draw, double x, double y);
ISO_API void iso_rotate(iso_draw *draw, double angle);
ISO_API void iso_scale(iso_draw *draw, double x, double y);
ISO_API void iso_transform(iso_draw *draw, double a, double b, double c, double d, double e, double f);
ISO_API void iso_reset_transform(iso_draw *draw);
ISO_API bool iso_set_camera(iso_draw *draw, double x, double y, double zoom, double rotation);
ISO_API void iso_clear_camera(iso_draw *draw);
// Between the world, which the camera sees, and canvas positions: units from the top-left corner, y down.
// Both write two numbers.
ISO_API void iso_to_world(iso_draw *draw, double x, double y, double *point);
ISO_API void iso_to_screen(iso_draw *draw, double x, double y, double *point);

// ---- Gradients and patterns -----------------------------------------------------------------------------------------
// Each replaces the colour until the next iso_set_color, and lies in the space of the draw that uses it.

typedef enum iso_gradient_kind { ISO_GRADIENT_LINEAR, ISO_GRADIENT_RADIAL, ISO_GRADIENT_CONIC } iso_gradient_kind;
typedef enum iso_spread { ISO_SPREAD_PAD, ISO_SPREAD_REPEAT, ISO_SPREAD_REFLECT } iso_spread;

typedef struct iso_stop {
  double offset; // 0 to 1, in rising order
  double alpha;
  uint32_t rgb;
} iso_stop;

typedef struct iso_gradient {
  iso_gradient_kind kind;
  iso_spread spread;
  double x, y;             // the start of a linear gradient, else the centre
  double to_x, to_y;       // the end of a linear gradient; a radial one's focus, relative to the centre
  double radius, angle;    // of a radial and a conic gradient
  const double *transform; // six numbers, or NULL
  const iso_stop *stops;
  uint32_t stop_count;
  uint32_t key; // optional, as a path's
} iso_gradient;

bool iso_set_gradient(iso_draw *draw, const iso_gradient *gradient);
// Sets the gradient that was lately set with this key. False if that is no longer known.
ISO_API bool iso_set_cached_gradient(iso_draw *draw, uint32_t key);
ISO_API bool iso_set_pattern(iso_draw *draw, iso_target image, iso_spread spread, const double *transform);

// ---- Raw render state -----------------------------------------------------------------------------------------------
// Blend and stencil state in WebGPU's vocabulary. Colours are premultiplied.

typedef enum iso_blend_operation {
  ISO_OPERATION_ADD,
  ISO_OPERATION_SUBTRACT,
  ISO_OPERATION_REVERSE_SUBTRACT,
  ISO_OPERATION_MIN,
  ISO_OPERATION_MAX
} iso_blend_operation;

typedef enum iso_blend_factor {
  ISO_FACTOR_ZERO,
  ISO_FACTOR_ONE,
  ISO_FACTOR_SRC,
  ISO_FACTOR_ONE_MINUS_SRC,
  ISO_FACTOR_SRC_ALPHA,
  ISO_FACTOR_ONE_MINUS_SRC_ALPHA,
  ISO_FACTOR_DST_ALPHA,
  ISO_FACTOR_ONE_MINUS_DST_ALPHA,
  ISO_FACTOR_DST,
  ISO_FACTOR_ONE_MINUS_DST,
  ISO_FACTOR_SRC_ALPHA_SATURATED,
  ISO_FACTOR_CONSTANT,
  ISO_FACTOR_ONE_MINUS_CONSTANT
} iso_blend_factor;

typedef enum iso_compare {
  ISO_COMPARE_NEVER,
  ISO_COMPARE_LESS,
  ISO_COMPARE_EQUAL,
  ISO_COMPARE_LESS_EQUAL,
  ISO_COMPARE_GREATER,
  ISO_COMPARE_NOT_EQUAL,
  ISO_COMPARE_GREATER_EQUAL,
  ISO_COMPARE_ALWAYS
} iso_compare;

typedef enum iso_stencil_operation {
  ISO_STENCIL_KEEP,
  ISO_STENCIL_ZERO,
  ISO_STENCIL_REPLACE,
  ISO_STENCIL_INVERT,
  ISO_STENCIL_INCREMENT_CLAMP,
  ISO_STENCIL_DECREMENT_CLAMP,
  ISO_STENCIL_INCREMENT_WRAP,
  ISO_STENCIL_DECREMENT_WRAP
} iso_stencil_operation;

typedef struct iso_blend_component {
  uint8_t operation, src_factor, dst_factor;
} iso_blend_component;

// Every member is one byte. A draw that changes the stencil does so where it covers at least half a pixel.
typedef struct iso_render_state {
  uint8_t has_blend; // else the blend setting holds
  iso_blend_component color, alpha;
  uint8_t constant[4]; // RGBA
  uint8_t has_stencil;
  uint8_t compare, fail_op, pass_op, reference, read_mask, write_mask;
  uint8_t masked_channels; // bits 0 to 3 keep red, green, blue and alpha from being written
} iso_render_state;

// NULL for none.
ISO_API bool iso_set_render_state(iso_draw *draw, const iso_render_state *state);

// ---- Shapes ---------------------------------------------------------------------------------------------------------
// Strokes are centred on the edge. Points are x, y pairs, and their counts are counts of pairs.

ISO_API void iso_fill_circle(iso_draw *draw, double x, double y, double r);
ISO_API void iso_stroke_circle(iso_draw *draw, double x, double y, double r);
ISO_API void iso_fill_ellipse(iso_draw *draw, double x, double y, double rx, double ry);
ISO_API void iso_stroke_ellipse(iso_draw *draw, double x, double y, double rx, double ry);
ISO_API void iso_fill_rect(iso_draw *draw, double x, double y, double w, double h, double radius);
ISO_API void iso_stroke_rect(iso_draw *draw, double x, double y, double w, double h, double radius);
// Four radii: top-left, top-right, bottom-right, bottom-left.
ISO_API void iso_fill_rect_corners(iso_draw *draw, double x, double y, double w, double h, const double *radii);
ISO_API void iso_stroke_rect_corners(iso_draw *draw, double x, double y, double w, double h, const double *radii);
ISO_API void iso_fill_capsule(iso_draw *draw, double x0, double y0, double x1, double y1, double r);
ISO_API void iso_stroke_capsule(iso_draw *draw, double x0, double y0, double x1, double y1, double r);
ISO_API void iso_fill_triangle(iso_draw *draw, double x0, double y0, double x1, double y1, double x2, double y2);
ISO_API void iso_stroke_triangle(iso_draw *draw, double x0, double y0, double x1, double y1, double x2, double y2);
ISO_API void iso_fill_polygon(iso_draw *draw, const double *points, uint32_t count);
ISO_API void iso_stroke_polygon(iso_draw *draw, const double *points, uint32_t count);
ISO_API void iso_fill_sector(iso_draw *draw, double x, double y, double r, double from, double to);
ISO_API void iso_stroke_sector(iso_draw *draw, double x, double y, double r, double from, double to);
ISO_API void iso_line(iso_draw *draw, double x0, double y0, double x1, double y1);
// A point with a NaN makes a gap.
ISO_API void iso_polyline(iso_draw *draw, const double *points, uint32_t count, bool closed);
ISO_API void iso_arc(iso_draw *draw, double x, double y, double r, double from, double to);
// Three points for a quadratic, four for a cubic.
ISO_API void iso_bezier(iso_draw *draw, const double *points, uint32_t count);
ISO_API void iso_arrow(iso_draw *draw, double x0, double y0, double x1, double y1, double head_size);

// A custom shape within its bounds, with up to 16 parameters.
ISO_API void iso_fill_shape(iso_draw *draw, iso_shape shape, double x, double y, double w, double h,
                            const double *params, uint32_t count);
ISO_API void iso_stroke_shape(iso_draw *draw, iso_shape shape, double x, double y, double w, double h,
                              const double *params, uint32_t count);

// Inside a group, filled shapes become operands, each joined to those before it by the current operation.
// Filling or stroking the group draws the result once, with the settings of that moment, and ends it.
typedef enum iso_shape_operation { ISO_UNION, ISO_SUBTRACT, ISO_INTERSECT } iso_shape_operation;

ISO_API void iso_begin_shape_group(iso_draw *draw);
ISO_API void iso_shape_op(iso_draw *draw, iso_shape_operation operation, double smoothing);
ISO_API void iso_fill_shape_group(iso_draw *draw);
ISO_API void iso_stroke_shape_group(iso_draw *draw);

// ---- Paths and clips ------------------------------------------------------------------------------------------------
// A path is an array of doubles: each command, then its arguments, which are those of the Path2D method of that name.

typedef enum iso_path_command {
  ISO_MOVE_TO,            // x y
  ISO_LINE_TO,            // x y
  ISO_QUADRATIC_CURVE_TO, // cx cy x y
  ISO_BEZIER_CURVE_TO,    // c1x c1y c2x c2y x y
  ISO_CLOSE_PATH,         //
  ISO_ARC_TO,             // x1 y1 x2 y2 radius
  ISO_ELLIPSE,            // x y rx ry rotation from to counterclockwise
  ISO_SVG_ARC,            // rx ry rotation large sweep x y, as SVG's A but in radians
  ISO_ROUND_RECT,         // x y w h, then an x and a y radius for each of four corners
  ISO_ADD_PATH,           // a b c d e f n: the next n numbers are a path, to be added under this transform
  ISO_PATH_COMMAND_COUNT
} iso_path_command;

typedef enum iso_fill_rule { ISO_NONZERO, ISO_EVENODD } iso_fill_rule;

typedef struct iso_path {
  const double *numbers;
  uint32_t count;
  // Optional: a number that names these exact contents. A named path that is drawn often is prepared only once.
  uint32_t key;
} iso_path;

// While this is true, a path with this key is used without reading its numbers.
ISO_API bool iso_path_is_cached(iso_draw *draw, uint32_t key);
ISO_API void iso_fill_path(iso_draw *draw, const iso_path *path, iso_fill_rule rule);
ISO_API void iso_stroke_path(iso_draw *draw, const iso_path *path);

// Writes the path's true bounds as x, y, width and height, then its length.
void iso_measure_path(iso_draw *draw, const iso_path *path, double measures[5]);
// Writes x, y and the direction's angle at a distance along the path.
void iso_path_point_at(iso_draw *draw, const iso_path *path, double distance, double point[3]);
bool iso_path_contains(iso_draw *draw, const iso_path *path, double x, double y, iso_fill_rule rule);

// Clips intersect, are antialiased, and are undone by iso_pop.
ISO_API void iso_clip_rect(iso_draw *draw, double x, double y, double w, double h, double radius);
ISO_API void iso_clip_path(iso_draw *draw, const iso_path *path, iso_fill_rule rule);

// ---- Text -----------------------------------------------------------------------------------------------------------

typedef struct iso_font_metrics {
  double ascent, descent, line_height; // in ems, all positive
} iso_font_metrics;

// Reads a TTF or OTF file and copies its bytes. `name` is for messages. 0 on failure.
ISO_API iso_font iso_load_font(iso_draw *draw, const uint8_t *bytes, size_t size, const char *name);
ISO_API void iso_destroy_font(iso_draw *draw, iso_font font);
ISO_API const iso_font_metrics *iso_get_font_metrics(iso_draw *draw, iso_font font);
// Font 0 stands for the first font that was loaded, which the context keeps.
ISO_API bool iso_set_font(iso_draw *draw, iso_font font);
void iso_text(iso_draw *draw, const char *utf8, double x, double y);
ISO_API void iso_text_utf16(iso_draw *draw, const uint16_t *units, uint32_t count, double x, double y);

// ---- Shaders and custom shapes --------------------------------------------------------------------------------------
// A draw shader defines `vec4 shader(vec4 color, ShaderParams params)`, a shape `float sdf(vec2 p, ShapeParams s)`.
// Creating one starts its compile; the calls below take either.

typedef enum iso_compile_status { ISO_COMPILING, ISO_COMPILED, ISO_COMPILE_FAILED } iso_compile_status;

ISO_API iso_shader iso_create_shader(iso_draw *draw, const char *glsl);
ISO_API iso_shape iso_create_shape(iso_draw *draw, const char *glsl);
// Does not wait where the driver compiles in parallel, unless `wait` is set.
ISO_API iso_compile_status iso_shader_status(iso_draw *draw, iso_shader shader, bool wait);
// After a failed compile: one "line: message" a line, counted in the user's text, with 0 for no line.
ISO_API const char *iso_shader_log(iso_draw *draw, iso_shader shader);
// One "type name" a line. This string and the log last until the shader is replaced or destroyed.
ISO_API const char *iso_shader_uniforms(iso_draw *draw, iso_shader shader);
// Gives `shader` the code of `replacement`, in lists too, and destroys `replacement`. Call it between frames.
ISO_API void iso_replace_shader(iso_draw *draw, iso_shader shader, iso_shader replacement);
ISO_API void iso_destroy_shader(iso_draw *draw, iso_shader shader);

// Shader 0 is none. Uniforms are settings, found by name; one that is not set is zero.
ISO_API bool iso_set_shader(iso_draw *draw, iso_shader shader);
ISO_API bool iso_set_uniform(iso_draw *draw, const char *name, const double *values, uint32_t count);
ISO_API bool iso_set_uniform_texture(iso_draw *draw, const char *name, iso_target target);

// ---- Lists ----------------------------------------------------------------------------------------------------------
// A list keeps draws in its own space and stays on the GPU between replays.

// Recording starts without what a replay supplies: transform, camera, clip, scissor, viewport, opacity, layer, sorting,
// blending, render state, id, shader and uniforms.
ISO_API bool iso_begin_record(iso_draw *draw);
// Makes a new list, or refills `list_to_replace` if that is not 0. Returns the list, or 0 on failure.
ISO_API iso_list iso_end_record(iso_draw *draw, iso_list list_to_replace);
// Ends recording and keeps nothing.
ISO_API void iso_cancel_record(iso_draw *draw);
ISO_API void iso_replay(iso_draw *draw, iso_list list);
ISO_API void iso_destroy_list(iso_draw *draw, iso_list list);

// The topmost non-zero id within `tolerance` of a canvas position in the last frame, else 0.
ISO_API double iso_pick(iso_draw *draw, double x, double y, double tolerance);

// ---- Targets and groups ---------------------------------------------------------------------------------------------

typedef enum iso_format { ISO_RGBA8, ISO_RGBA16F, ISO_RGBA32F } iso_format;

// The size is in drawing units; the pixels number size * pixel_ratio, rounded, each way. 0 on failure.
ISO_API iso_target iso_create_target(iso_draw *draw, double width, double height, double pixel_ratio, iso_format format,
                                     bool depth);
ISO_API void iso_destroy_target(iso_draw *draw, iso_target handle);
// Draws go to the target, starting with no transform, camera, clip, scissor or viewport. With `clear` it is first
// filled with the colour. Draws that used the target earlier keep what it held then.
ISO_API bool iso_begin_target(iso_draw *draw, iso_target target, bool clear, uint32_t rgb, double alpha);
ISO_API void iso_end_target(iso_draw *draw);
ISO_API void iso_image(iso_draw *draw, iso_target image, double x, double y, double w, double h);

// The draws in between are composited once, as one object.
ISO_API bool iso_begin_isolate(iso_draw *draw, double opacity, iso_blend blend);
ISO_API void iso_end_isolate(iso_draw *draw);

#ifdef __cplusplus
}
#endif
#endif
