// Puts a program variant's GLSL together.
#include "gpu/device.h"

#include "embedded_shaders.h"

static void append_file(TextBuffer *out, const char *glsl) { iso_text_append(out, "%s\n", glsl); }

static void append_user_code(TextBuffer *out, const Snippet *shader, const ShapeSet *shapes) {
  append_file(out, glsl_user);
  append_file(out, glsl_distance);
  append_file(out, glsl_blend);
  append_file(out, glsl_gamma);
  if (shader) {
    append_file(out, text_chars(&shader->code.glsl));
    iso_text_append(out, "#define iso_shader " SNIPPET_PREFIX "%uxshader\n", shader->code.id);
  }
  if (!shapes) return;
  for (uint32_t i = 0; i < shapes->count; i++) append_file(out, text_chars(&shapes->shapes[i]->code.glsl));
  iso_text_append(out, "float iso_customShape(uint kind,vec2 p,ShapeParams s){");
  for (uint32_t i = 0; i < shapes->count; i++)
    iso_text_append(out, "if(kind==%uu)return " SNIPPET_PREFIX "%uxsdf(p,s);", operand_kind_of(shapes->shapes[i]),
                    shapes->shapes[i]->code.id);
  iso_text_append(out, "return 0.;}\n");
}

void iso_program_source(TextBuffer *out, GLenum stage, uint32_t features, const Snippet *shader,
                        const ShapeSet *shapes) {
  uint32_t kinds = !!(features & (FEATURE_BOX | FEATURE_PARTS)) + !!(features & FEATURE_CELLS) +
                   !!(features & FEATURE_SPAN) + !!(features & FEATURE_LINE) + !!(features & FEATURE_COLUMNS) +
                   !!(features & FEATURE_GLYPH) + !!(features & FEATURE_FIELD) + !!(features & FEATURE_IMAGE);
  text_clear(out);
  iso_text_append(out,
                  "#version 300 es\n" OWN_LINES
                  "#define ISO_FEATURES %u\n#define ISO_KINDS %u\n#define ISO_SHADER %u\n#define "
                  "ISO_SHAPES %u\n#define ISO_VERTEX %u\n",
                  features, kinds, (uint32_t) !!shader, (uint32_t) !!shapes, (uint32_t)(stage == GL_VERTEX_SHADER));
  append_file(out, glsl_common);
  if (stage == GL_VERTEX_SHADER) {
    append_file(out, glsl_quad_vertex);
    return;
  }
  append_file(out, glsl_smooth_uv);
  if (shader || shapes) append_user_code(out, shader, shapes);
  append_file(out, glsl_box);
  append_file(out, glsl_cells);
  append_file(out, glsl_field);
  append_file(out, glsl_paint);
  append_file(out, glsl_clip);
  append_file(out, glsl_quad_fragment);
}
