// A user's GLSL, made ready to splice into any program: declarations in the form that GLSL ES 3.00 takes, and every
// global name given a prefix of its own, so that it meets neither ours nor another snippet's.
#pragma once

#include "core/ref.h"
#include "core/text_buffer.h"

#define LONGEST_SNIPPET 999999
// A prefix is this, then the snippet's id, then 'x'. It has no trailing underscore, since GLSL reserves "__".
#define SNIPPET_PREFIX "isoUser"
// Our own GLSL is numbered from here, beyond any snippet's lines. Drivers' logs do not all keep source string numbers.
#define OWN_LINES "#line 2000000\n"
#define OWN_LINE_DIGITS 7

typedef enum SnippetKind { SNIPPET_SHADER, SNIPPET_SHAPE } SnippetKind;

typedef struct DeclaredUniform {
  uint64_t name_hash;
  uint32_t components; // of one element; 0 for a sampler
  uint32_t length;     // 1 unless an array; 0 when the length or the type is not plain to see
} DeclaredUniform;

typedef struct SnippetCode {
  uint32_t id;
  bool compiled;                 // a program with it has linked
  TextBuffer glsl, uniform_list; // one "type name" a line
  ARRAY(DeclaredUniform) uniforms;
} SnippetCode;

typedef struct Snippet {
  Ref ref;
  SnippetKind kind;
  SnippetCode code;       // replaced whole by an edit
  uint32_t program_count; // how many of its references are held by compiled programs
  TextBuffer log;         // one "line: message" a line; not empty once the code is known to be bad
} Snippet;

// NULL when memory has run out.
Snippet *iso_snippet_create(Pool *pool, SnippetKind kind, const char *source);
// Adds the errors in a GL compiler's log to the snippet's, in the user's lines and names.
void iso_snippet_add_log(Snippet *snippet, const char *compiler_log);
// What follows the prefix in one of a snippet's names, or NULL for any other name.
const char *iso_snippet_user_name(const char *name);
