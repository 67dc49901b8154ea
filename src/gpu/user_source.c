// The part of a program's GLSL that holds users' code.
// build: chunk shaders
#include "gpu/device.h"

#include "embedded_shaders.h"

void iso_append_user_code(TextBuffer *out, const Snippet *shader, const ShapeSet *shapes) {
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
