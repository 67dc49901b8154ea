// build: chunk shaders
#include "glsl/snippet.h"

#include "core/map.h"
#include "glsl/tokens.h"

#define LONGEST_ARRAY_DIGITS 6

typedef struct Rewrite {
  Snippet *snippet;
  Tokens tokens;
  Map globals; // by the hash of the name
  ARRAY(const Token *) macros;
  const Token *block_instance; // the name after a uniform block, if it has one
  bool failed;
} Rewrite;

static uint64_t name_hash(const Token *token) { return iso_hash(0, token->chars, token->length); }
static void append_token(TextBuffer *text, const Token *token) {
  iso_text_append_span(text, token->chars, token->length);
}

static bool is_one_of(const Token *token, const char *const *words) {
  for (; *words; words++)
    if (token_is(token, *words)) return true;
  return false;
}

// The next token outside any directive.
static Token *next(Token *token) {
  if (token->kind == TOKEN_END) return token;
  do token++;
  while (token->in_directive);
  return token;
}

// The bracket that closes the one at `token`, or the end.
static Token *closing(Token *token) {
  for (int depth = 0; token->kind != TOKEN_END; token = next(token)) {
    char symbol = token_symbol(token);
    depth += (symbol == '(' || symbol == '[' || symbol == '{') - (symbol == ')' || symbol == ']' || symbol == '}');
    if (depth <= 0) break;
  }
  return token;
}

static void drop_through(Token *first, const Token *last) {
  for (Token *token = first; token <= last && token->kind != TOKEN_END; token = next(token)) token->dropped = true;
}

static void add_global(Rewrite *rewrite, const Token *name) {
  if (!map_find(&rewrite->globals, name_hash(name)))
    rewrite->failed |= !iso_map_insert(&rewrite->globals, name_hash(name), (MapValue){0});
}

static bool names_built_in_include(const Token *path) {
  static const char *const includes[] = {"distance", "smooth_uv", "blend", "gamma", NULL};
  return path->in_directive && is_one_of(path + 1, includes) && !strncmp(path[1].chars + path[1].length, ".shd", 4);
}

static void read_directives(Rewrite *rewrite) {
  array_each (token, &rewrite->tokens) {
    if (!token->opens_directive || !token[1].in_directive) continue;
    const Token *word = token + 1;
    bool include = token_is(word, "include");
    if (include && !names_built_in_include(word + 1))
      iso_text_append(&rewrite->snippet->log,
                      "%u: #include knows only distance.shd, smooth_uv.shd, blend.shd and gamma.shd\n", token->line);
    if (token_is(word, "define") && word[1].in_directive) rewrite->failed |= !array_push(&rewrite->macros, word + 1);
    if (include || token_is(word, "version") || token_is(word, "extension"))
      for (Token *part = token; part == token || (part->in_directive && !part->opens_directive); part++)
        part->dropped = true;
  }
}

// The numbers in one value of a type; 0 for a sampler; negative for anything else.
static int component_count(const Token *type) {
  static const char *const scalars[] = {"float", "int", "uint", "bool", NULL};
  const char *end = type->chars + type->length;
  if (is_one_of(type, scalars)) return 1;
  if (token_is(type, "sampler2D")) return 0;
  if (type->length < 4 || end[-1] < '2' || end[-1] > '4') return -1;
  if (!memcmp(end - 4, "vec", 3)) return end[-1] - '0';
  return !memcmp(type->chars, "mat", 3) ? (type->chars[3] - '0') * (end[-1] - '0') : -1;
}

static void add_uniform(Rewrite *rewrite, Token *type, Token *name) {
  SnippetCode *code = &rewrite->snippet->code;
  int components = component_count(type);
  DeclaredUniform uniform = {name_hash(name), components < 0 ? 1 : (uint32_t)components, components >= 0};
  append_token(&code->uniform_list, type);
  Token *size = token_symbol(next(name)) == '[' ? next(name) : next(type);
  if (token_symbol(size) == '[') {
    const Token *end = closing(size);
    for (Token *token = size; token < end; token = next(token)) append_token(&code->uniform_list, token);
    append_token(&code->uniform_list, end);
    bool literal = end == size + 2 && size[1].length <= LONGEST_ARRAY_DIGITS && size[1].chars[0] != '0' &&
                   strspn(size[1].chars, "0123456789") == size[1].length;
    uniform.length = 0;
    for (uint32_t i = 0; literal && components >= 0 && i < size[1].length; i++)
      uniform.length = 10 * uniform.length + (uint32_t)(size[1].chars[i] - '0');
  }
  iso_text_append(&code->uniform_list, " ");
  append_token(&code->uniform_list, name);
  iso_text_append(&code->uniform_list, "\n");
  rewrite->failed |= !array_push(&code->uniforms, uniform);
}

static void mark_members(Token *open) {
  for (Token *token = open, *end = closing(open); token < end; token = next(token)) {
    char after = token_symbol(next(token));
    token->member = after == ';' || after == ',' || after == '[';
    if (token_symbol(token) == '[') token = closing(token);
  }
}

// Drops layout qualifiers and returns the first token after all qualifiers.
static Token *skip_qualifiers(Token *token, Token **uniform) {
  static const char *const qualifiers[] = {"const", "highp", "mediump", "lowp", "uniform", "layout", NULL};
  for (; is_one_of(token, qualifiers); token = next(token)) {
    if (token_is(token, "uniform")) *uniform = token;
    if (token_is(token, "layout")) {
      Token *end = closing(next(token));
      drop_through(token, end);
      token = end;
    }
  }
  return token;
}

// Reads from a type to the end of its statement or function, and returns the token after that.
static Token *read_declarators(Rewrite *rewrite, Token *type, bool uniform) {
  bool expects_name = true;
  for (Token *token = next(type);; token = next(token)) {
    char symbol = token_symbol(token);
    if (token->kind == TOKEN_END || symbol == ';') return next(token);
    if (token->kind == TOKEN_NAME && expects_name) {
      add_global(rewrite, token);
      if (uniform) add_uniform(rewrite, type, token);
    }
    if (symbol != '[') expects_name = symbol == ',';
    if (symbol == '(' || symbol == '[' || symbol == '{') token = closing(token);
    if (symbol == '{') return next(token);
  }
}

// A block's members become loose uniforms.
static Token *read_uniform_block(Rewrite *rewrite, Token *uniform, Token *open) {
  Token *end = closing(open), *unused = NULL;
  drop_through(uniform, open);
  for (Token *token = next(open); token < end;) {
    token->opens_uniform = true;
    token = read_declarators(rewrite, skip_qualifiers(token, &unused), true);
  }
  Token *last = next(end);
  if (last->kind == TOKEN_NAME) {
    rewrite->block_instance = last;
    last = next(last);
  }
  if (token_symbol(last) != ';') last = end;
  drop_through(end, last);
  return next(last);
}

static Token *read_statement(Rewrite *rewrite, Token *first) {
  Token *uniform = NULL, *type = skip_qualifiers(first, &uniform);
  if (token_symbol(type) == ';') return next(type);
  if (token_is(type, "precision")) {
    Token *last = next(next(next(type)));
    drop_through(type, last);
    return next(last);
  }
  if (uniform && token_symbol(next(type)) == '{') return read_uniform_block(rewrite, uniform, next(type));
  if (token_is(type, "struct")) {
    Token *open = next(type);
    if (open->kind == TOKEN_NAME) {
      add_global(rewrite, open);
      open = next(open);
    }
    type = closing(open);
  }
  return read_declarators(rewrite, type, uniform);
}

static bool is_block_instance(const Rewrite *rewrite, const Token *token) {
  return rewrite->block_instance && token->kind == TOKEN_NAME && token_symbol(token + 1) == '.' &&
         name_hash(token) == name_hash(rewrite->block_instance);
}

// Tokens stay on their lines, so that the compiler's line numbers are the user's.
static void write_glsl(Rewrite *rewrite) {
  SnippetCode *code = &rewrite->snippet->code;
  TextBuffer *out = &code->glsl;
  iso_text_append(out, "#line 1\n");
  uint32_t line = 1;
  bool after_dot = false;
  array_each (token, &rewrite->tokens) {
    if (!token->in_directive || token->opens_directive)
      for (; line < token->line; line++) iso_text_append(out, "\n");
    if (token->opens_uniform) iso_text_append(out, " uniform ");
    if (token->dropped) continue;
    if (token->spaced) iso_text_append(out, " ");
    if (!after_dot && is_block_instance(rewrite, token)) {
      token[1].dropped = true;
      continue;
    }
    if (token->kind == TOKEN_NAME && !after_dot && !token->member && map_find(&rewrite->globals, name_hash(token)))
      iso_text_append(out, SNIPPET_PREFIX "%ux", code->id);
    append_token(out, token);
    after_dot = token_symbol(token) == '.';
  }
  iso_text_append(out, "\n" OWN_LINES);
  array_each (macro, &rewrite->macros) {
    iso_text_append(out, "#undef ");
    if (map_find(&rewrite->globals, name_hash(*macro))) iso_text_append(out, SNIPPET_PREFIX "%ux", code->id);
    append_token(out, *macro);
    iso_text_append(out, "\n");
  }
}

static bool has_only_glsl_characters(Rewrite *rewrite) {
  array_each (token, &rewrite->tokens) {
    uint8_t byte = (uint8_t)token->chars[0];
    if (token->kind != TOKEN_SYMBOL || (byte > ' ' && byte < 0x7f)) continue;
    iso_text_append(&rewrite->snippet->log, "%u: outside comments, GLSL takes only printable ASCII characters\n",
                    token->line);
    return false;
  }
  return true;
}

static void rewrite_source(Rewrite *rewrite) {
  if (!has_only_glsl_characters(rewrite)) return;
  read_directives(rewrite);
  Token *token = rewrite->tokens.items;
  if (token->in_directive) token = next(token);
  while (token->kind != TOKEN_END) token = read_statement(rewrite, token);
  array_each (word, &rewrite->tokens) {
    if (word->in_directive || !token_is(word, "struct")) continue;
    mark_members(next(word)->kind == TOKEN_NAME ? next(next(word)) : next(word));
    word = closing(next(word)->kind == TOKEN_NAME ? next(next(word)) : next(word));
  }

  bool is_shader = rewrite->snippet->kind == SNIPPET_SHADER;
  const char *entry = is_shader ? "shader" : "sdf";
  if (!map_find(&rewrite->globals, iso_hash(0, entry, strlen(entry))))
    iso_text_append(&rewrite->snippet->log, "0: the source must define %s\n",
                    is_shader ? "vec4 shader(vec4 color, ShaderParams params)" : "float sdf(vec2 p, ShapeParams s)");
  write_glsl(rewrite);
}

static void finalize_snippet(void *object) {
  Snippet *snippet = object;
  array_free(&snippet->code.glsl.chars);
  array_free(&snippet->code.uniform_list.chars);
  array_free(&snippet->code.uniforms);
  array_free(&snippet->log.chars);
}

Snippet *iso_snippet_create(Pool *pool, SnippetKind kind, const char *source) {
  Snippet *snippet = iso_ref_create(pool, sizeof *snippet, finalize_snippet);
  if (!snippet) return NULL;
  snippet->kind = kind;
  snippet->code.id = snippet->ref.serial;
  Rewrite rewrite = {.snippet = snippet};
  if (strlen(source) > LONGEST_SNIPPET)
    iso_text_append(&snippet->log, "0: the source is longer than 1 MB\n");
  else if (iso_tokenize(source, &rewrite.tokens))
    rewrite_source(&rewrite);
  else
    rewrite.failed = true;
  array_free(&rewrite.tokens);
  array_free(&rewrite.macros);
  iso_map_free(&rewrite.globals);
  if (!rewrite.failed && !snippet->code.glsl.failed && !snippet->log.failed) return snippet;
  release(snippet);
  return NULL;
}

const char *iso_snippet_user_name(const char *name) {
  size_t length = sizeof SNIPPET_PREFIX - 1;
  if (strncmp(name, SNIPPET_PREFIX, length) != 0) return NULL;
  length += strspn(name + length, "0123456789");
  return name[length] == 'x' ? name + length + 1 : NULL;
}

// ANGLE writes "ERROR: 0:3: message" and Mesa "0:3(12): error: message". Anything else is kept whole, with no line.
static void add_log_line(TextBuffer *log, const char *at, const char *end) {
  if (at == end || !strncmp(at, "WARNING", 7)) return;
  if (!strncmp(at, "ERROR: ", 7)) at += 7;
  size_t source = strspn(at, "0123456789"),
         line = source && at[source] == ':' ? strspn(at + source + 1, "0123456789") : 0;
  const char *message = line ? strchr(at + source + 1, ':') : NULL;
  bool located = message && message + 1 < end;
  if (located && line < OWN_LINE_DIGITS)
    iso_text_append_span(log, at + source + 1, line);
  else
    iso_text_append(log, "0");
  iso_text_append(log, ": ");
  if (located) at = message + 2;
  if (!strncmp(at, "error: ", 7)) at += 7;
  for (; at < end; at++) {
    const char *name = iso_snippet_user_name(at);
    if (name) at = name;
    if (at < end) iso_text_append_span(log, at, 1);
  }
  iso_text_append(log, "\n");
}

void iso_snippet_add_log(Snippet *snippet, const char *compiler_log) {
  for (const char *at = compiler_log; *at;) {
    const char *end = at + strcspn(at, "\n");
    add_log_line(&snippet->log, at, end);
    at = *end ? end + 1 : end;
  }
  if (!snippet->log.chars.count) iso_text_append(&snippet->log, "0: the driver refused it and gave no reason\n");
}
