// The types and globals that users' shaders and shapes see.
struct ShaderParams {
  vec2 view_pos;
  vec2 uv;
  vec2 uv_min;
  vec2 uv_max;
  vec2 screen_uv;
  vec4 attributes;
};

struct ShapeParams {
  vec2 a, b, c, d, e, f, g, h;
  vec4 attributes;
};

vec2 u_texture_size;
vec2 v_uv;
