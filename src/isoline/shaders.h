// Part of isoline.h: users' GLSL.
#pragma once

#include "settings.h"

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
