// Gives users' uniforms their values.
#include "gpu/device.h"

#include <string.h>

typedef enum Scalar { SCALAR_FLOAT, SCALAR_INT, SCALAR_UINT } Scalar;

typedef struct UniformType {
  GLenum type;
  uint8_t scalar, columns, rows;
} UniformType;

static const UniformType uniform_types[] = {{GL_FLOAT, SCALAR_FLOAT, 1, 1},
                                            {GL_FLOAT_VEC2, SCALAR_FLOAT, 1, 2},
                                            {GL_FLOAT_VEC3, SCALAR_FLOAT, 1, 3},
                                            {GL_FLOAT_VEC4, SCALAR_FLOAT, 1, 4},
                                            {GL_INT, SCALAR_INT, 1, 1},
                                            {GL_INT_VEC2, SCALAR_INT, 1, 2},
                                            {GL_INT_VEC3, SCALAR_INT, 1, 3},
                                            {GL_INT_VEC4, SCALAR_INT, 1, 4},
                                            {GL_BOOL, SCALAR_FLOAT, 1, 1},
                                            {GL_BOOL_VEC2, SCALAR_FLOAT, 1, 2},
                                            {GL_BOOL_VEC3, SCALAR_FLOAT, 1, 3},
                                            {GL_BOOL_VEC4, SCALAR_FLOAT, 1, 4},
                                            {GL_UNSIGNED_INT, SCALAR_UINT, 1, 1},
                                            {GL_UNSIGNED_INT_VEC2, SCALAR_UINT, 1, 2},
                                            {GL_UNSIGNED_INT_VEC3, SCALAR_UINT, 1, 3},
                                            {GL_UNSIGNED_INT_VEC4, SCALAR_UINT, 1, 4},
                                            {GL_FLOAT_MAT2, SCALAR_FLOAT, 2, 2},
                                            {GL_FLOAT_MAT2x3, SCALAR_FLOAT, 2, 3},
                                            {GL_FLOAT_MAT2x4, SCALAR_FLOAT, 2, 4},
                                            {GL_FLOAT_MAT3x2, SCALAR_FLOAT, 3, 2},
                                            {GL_FLOAT_MAT3, SCALAR_FLOAT, 3, 3},
                                            {GL_FLOAT_MAT3x4, SCALAR_FLOAT, 3, 4},
                                            {GL_FLOAT_MAT4x2, SCALAR_FLOAT, 4, 2},
                                            {GL_FLOAT_MAT4x3, SCALAR_FLOAT, 4, 3},
                                            {GL_FLOAT_MAT4, SCALAR_FLOAT, 4, 4}};

typedef void SetFloats(GLint location, GLsizei length, const GLfloat *values);
typedef void SetInts(GLint location, GLsizei length, const GLint *values);
typedef void SetUints(GLint location, GLsizei length, const GLuint *values);
typedef void SetMatrices(GLint location, GLsizei length, GLboolean transpose, const GLfloat *values);

static SetFloats *const set_floats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
static SetInts *const set_ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
static SetUints *const set_uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
static SetMatrices *const set_matrices[3][3] = {{glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
                                                {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
                                                {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}};

static void set_numbers(Gpu *gpu, const ProgramUniform *uniform, const UniformType *type, const UniformValue *value) {
  uint32_t count = (uint32_t)uniform->length * type->columns * type->rows;
  uint32_t *words = array_resize(&gpu->words, count);
  if (!words) return;
  for (uint32_t i = 0; i < count; i++) {
    double number = value && i < value->count ? value->numbers[i] : 0;
    if (type->scalar == SCALAR_FLOAT)
      memcpy(&words[i], &(float){(float)number}, sizeof(float));
    else
      words[i] = (uint32_t)(int64_t)clamp(number, INT32_MIN, UINT32_MAX);
  }
  GLint location = uniform->location, length = uniform->length;
  if (type->columns > 1)
    set_matrices[type->columns - 2][type->rows - 2](location, length, GL_FALSE, (const GLfloat *)words);
  else if (type->scalar == SCALAR_FLOAT)
    set_floats[type->rows - 1](location, length, (const GLfloat *)words);
  else if (type->scalar == SCALAR_INT)
    set_ints[type->rows - 1](location, length, (const GLint *)words);
  else
    set_uints[type->rows - 1](location, length, words);
}

static Texture *texture_of(const UniformSet *set, const UniformValue *value, Texture *const *textures) {
  if (!value || !value->texture) return NULL;
  for (const UniformValue *before = set->values; before < value; before++) textures += before->texture != NULL;
  return *textures;
}

void iso_program_set_uniforms(Gpu *gpu, const Program *program, const UniformSet *set, Texture *const *textures) {
  int unit = UNIT_FIRST_USER;
  array_each (uniform, &program->uniforms) {
    const UniformValue *value = set ? uniform_named(set->values, set->count, uniform->name_hash) : NULL;
    if (uniform->type == GL_SAMPLER_2D && unit < UNIT_COUNT) {
      iso_texture_bind_sampled(gpu, texture_of(set, value, textures), unit, false, ISO_SPREAD_PAD);
      glUniform1i(uniform->location, unit++);
    }
    for (size_t i = 0; i < COUNT_OF(uniform_types); i++)
      if (uniform_types[i].type == uniform->type) set_numbers(gpu, uniform, &uniform_types[i], value);
  }
}
