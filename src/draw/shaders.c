// Users' shaders and shapes, and their uniforms.
// build: chunk shaders
#include "draw/context.h"
#include "gpu/user_programs.h"

static uint32_t start(iso_draw *draw, Snippet *snippet, const char *subject) {
  if (snippet && !array_reserve(&draw->snippets, 1)) {
    release(snippet);
    snippet = NULL;
  }
  uint32_t handle = iso_register(draw, HANDLE_SNIPPET, snippet, subject);
  if (!handle) return 0;
  draw->snippets.items[draw->snippets.count++] = snippet;
  iso_gpu_check_snippet(draw->tools.gpu, snippet, false);
  return handle;
}

iso_shader iso_create_shader(iso_draw *draw, const char *glsl) {
  return start(draw, iso_snippet_create(&draw->tools.pool, SNIPPET_SHADER, glsl), "createShader");
}
iso_shader iso_create_effect_shader(iso_draw *draw, const char *glsl) {
  Snippet *snippet = iso_snippet_create(&draw->tools.pool, SNIPPET_SHADER, glsl);
  if (snippet) snippet->is_effect = true;
  return start(draw, snippet, "createEffect");
}
iso_shape iso_create_shape(iso_draw *draw, const char *glsl) {
  return start(draw, iso_snippet_create(&draw->tools.pool, SNIPPET_SHAPE, glsl), "createShape");
}

char *iso_shader_as_glsl450(iso_draw *draw, iso_shader shader, const char *glsl, bool hide_built_ins) {
  const Snippet *snippet = iso_find(draw, HANDLE_SNIPPET, shader, "shader");
  TextBuffer text = {0};
  if (snippet && snippet->needs_compiler && !iso_write_glsl450(&text, snippet->kind, glsl, hide_built_ins)) {
    array_free(&text.chars);
    out_of_memory(draw, "shader");
  }
  return text.chars.items;
}

iso_shader iso_create_translated_shader(iso_draw *draw, iso_shader shader, const char *translation) {
  Snippet *original = iso_find(draw, HANDLE_SNIPPET, shader, "shader");
  if (!original) return 0;
  Snippet *snippet = iso_snippet_from_translation(&draw->tools.pool, original, translation);
  if (snippet) snippet->is_effect = original->is_effect;
  iso_destroy_shader(draw, shader);
  return start(draw, snippet, "shader");
}

iso_compile_status iso_shader_status(iso_draw *draw, iso_shader shader, bool wait) {
  Snippet *snippet = iso_find(draw, HANDLE_SNIPPET, shader, "shader");
  if (snippet && !snippet->code.compiled) {
    iso_compile_status status = iso_gpu_check_snippet(draw->tools.gpu, snippet, wait);
    snippet->code.compiled = status == ISO_COMPILED;
    return status;
  }
  return snippet ? ISO_COMPILED : ISO_COMPILE_FAILED;
}

Snippet *iso_find_snippet(iso_draw *draw, SnippetKind kind, uint32_t handle, const char *subject) {
  Snippet *snippet = iso_find(draw, HANDLE_SNIPPET, handle, subject);
  if (!snippet) return NULL;
  if (snippet->kind != kind)
    refuse(draw, ERROR_BAD_VALUE, subject,
           kind == SNIPPET_SHADER ? "a shader, not a shape" : "given a shape, not a shader");
  else if (!snippet->code.compiled && iso_shader_status(draw, handle, true) == ISO_COMPILE_FAILED)
    refuse(draw, ERROR_BAD_SHADER, subject, text_chars(&snippet->log));
  else
    return snippet;
  return NULL;
}

const char *iso_shader_log(iso_draw *draw, iso_shader shader) {
  const Snippet *snippet = iso_find(draw, HANDLE_SNIPPET, shader, "shader");
  return snippet ? text_chars(&snippet->log) : "";
}

const char *iso_shader_uniforms(iso_draw *draw, iso_shader shader) {
  const Snippet *snippet = iso_find(draw, HANDLE_SNIPPET, shader, "shader");
  return snippet ? text_chars(&snippet->code.uniforms.list) : "";
}

void iso_destroy_shader(iso_draw *draw, iso_shader shader) {
  const Snippet *snippet = iso_handle_find(&draw->handles, HANDLE_SNIPPET, shader);
  array_each (live, &draw->snippets)
    if (*live == snippet) *live = draw->snippets.items[--draw->snippets.count];
  iso_handle_destroy(&draw->handles, HANDLE_SNIPPET, shader);
  iso_gpu_forget_unused_programs(draw->tools.gpu);
}

bool iso_prepare_replacement(iso_draw *draw, iso_shader shader, iso_shader replacement) {
  Snippet *old = iso_find(draw, HANDLE_SNIPPET, shader, "update");
  Snippet *fresh = old ? iso_find_snippet(draw, old->kind, replacement, "update") : NULL;
  return !fresh || iso_gpu_compile_like(draw->tools.gpu, fresh, old);
}

void iso_replace_shader(iso_draw *draw, iso_shader shader, iso_shader replacement) {
  Snippet *old = iso_find(draw, HANDLE_SNIPPET, shader, "update");
  Snippet *fresh = old ? iso_find_snippet(draw, old->kind, replacement, "update") : NULL;
  if (fresh == old) return;
  if (fresh) {
    iso_gpu_transfer_programs(draw->tools.gpu, fresh, old);
    SnippetCode code = old->code;
    old->code = fresh->code;
    fresh->code = code;
    text_clear(&old->log);
  }
  iso_destroy_shader(draw, replacement);
}

typedef enum Fit { FIT_NO_SUCH_NAME, FIT_WRONG_TYPE, FIT_RIGHT } Fit;

static bool fits(const DeclaredUniform *declared, const UniformValue *value) {
  if (!declared->components || value->texture) return !declared->components && value->texture;
  // An array of numbers may be given only its first elements.
  uint32_t elements = value->count / (uint32_t)declared->components;
  if (!elements || value->count % (uint32_t)declared->components) return false;
  if (declared->length && elements > declared->length) return false;
  for (uint32_t i = 0; declared->is_integer && i < value->count; i++)
    if (value->numbers[i] != floor(value->numbers[i])) return false;
  return true;
}

// What follows the "[index]" at `path`, or NULL if the array has no such element.
static const char *after_index(const char *path, uint32_t length) {
  size_t digits = strspn(++path, "0123456789");
  double index = 0;
  for (size_t i = 0; i < digits; i++) index = 10 * index + (path[i] - '0');
  return digits && path[digits] == ']' && (!length || index < length) ? path + digits + 1 : NULL;
}

// `path` is what follows the declared name, as in "[1].color".
static Fit fit_of(const Uniforms *uniforms, const DeclaredUniform *declared, const char *path,
                  const UniformValue *value) {
  if (declared->components < 0 && !declared->structure) return FIT_RIGHT;
  // An array of textures or structs is set one element at a time.
  if (declared->is_array && declared->components <= 0) {
    if (*path != '[') return FIT_WRONG_TYPE;
    path = after_index(path, declared->length);
    if (!path) return FIT_NO_SUCH_NAME;
  }
  if (!declared->structure) return !*path && fits(declared, value) ? FIT_RIGHT : FIT_WRONG_TYPE;
  if (*path++ != '.') return FIT_WRONG_TYPE;
  size_t length = strcspn(path, ".[");
  uint64_t name_hash = iso_hash(0, path, length);
  Fit fit = FIT_NO_SUCH_NAME;
  array_each (member, &uniforms->members) {
    if (member->owner != declared->structure) continue;
    if (!member->name_hash) return FIT_RIGHT;
    if (member->name_hash != name_hash) continue;
    Fit own = fit_of(uniforms, member, path + length, value);
    if (own > fit) fit = own;
  }
  return fit;
}

static const DeclaredUniform *declaration_in(const Snippet *snippet, const char *name) {
  uint64_t base_name = iso_hash(0, name, strcspn(name, ".["));
  array_each (declared, &snippet->code.uniforms.declared)
    if (declared->name_hash == base_name) return declared;
  return NULL;
}

static Fit fit_in(const Snippet *snippet, const char *name, const UniformValue *value) {
  const DeclaredUniform *declared = declaration_in(snippet, name);
  return declared ? fit_of(&snippet->code.uniforms, declared, name + strcspn(name, ".["), value) : FIT_NO_SUCH_NAME;
}

static void append_lines(TextBuffer *names, const TextBuffer *lines) {
  for (const char *at = text_chars(lines); *at;) {
    size_t length = strcspn(at, "\n");
    if (names->chars.count) iso_text_append(names, ", ");
    iso_text_append_span(names, at, length);
    at += length + 1;
  }
}

static void append_uniforms(TextBuffer *names, const Snippet *snippet, const char *name) {
  const DeclaredUniform *declared = declaration_in(snippet, name);
  append_lines(names, &snippet->code.uniforms.list);
  if (declared && declared->structure) append_lines(names, &snippet->code.uniforms.structs);
}

static void report_misfit(iso_draw *draw, const char *name, Fit fit, const UniformValue *value) {
  TextBuffer subject = {0}, names = {0};
  iso_text_append(&subject, "setUniform(\"%s\")", name);
  const Snippet *current = draw->settings.style.shader;
  if (current && fit_in(current, name, value) != fit) current = NULL;
  if (current) append_uniforms(&names, current, name);
  // With a shader set, the value was meant for that one or for a shape.
  array_each (snippet, &draw->snippets)
    if ((!current || (*snippet)->kind == SNIPPET_SHAPE) && fit_in(*snippet, name, value) == fit)
      append_uniforms(&names, *snippet, name);
  refuse(draw, fit == FIT_WRONG_TYPE ? ERROR_UNIFORM_TYPE : ERROR_UNKNOWN_UNIFORM, text_chars(&subject),
         names.chars.count ? text_chars(&names) : "none");
  array_free(&subject.chars);
  array_free(&names.chars);
}

bool iso_check_uniform(iso_draw *draw, const char *name, const UniformValue *value) {
  // The value may be meant for a shader that is set later or inside a list, so any live one will do.
  const Snippet *current = draw->settings.style.shader;
  Fit fit = current ? fit_in(current, name, value) : FIT_NO_SUCH_NAME;
  for (uint32_t i = 0; fit != FIT_RIGHT && i < draw->snippets.count; i++)
    fit = (Fit)int_max(fit, fit_in(draw->snippets.items[i], name, value));
  if (fit == FIT_RIGHT || (fit == FIT_NO_SUCH_NAME && shader_may_come(draw))) return true;
  report_misfit(draw, name, fit, value);
  return false;
}
