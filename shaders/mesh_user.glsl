// What users' vertex and fragment shaders for meshes are given.
mat4 model, view, projection;
#if ISO_VERTEX
vec3 position, normal;
vec2 uv;
vec4 color;
#endif

void iso_provide() {
  model = iso_model;
  view = iso_viewMatrix;
  projection = iso_projection;
#if ISO_VERTEX
  position = iso_attribute(0).xyz;
  normal = iso_attribute(1).xyz;
  uv = vec2(iso_attribute(0).w, iso_attribute(1).w);
  color = iso_attribute(2) * iso_tint;
#endif
}

// The window's y runs up on the canvas and down in a target. For users' code it always runs down.
#define gl_FragCoord vec4(iso_toStream * (gl_FragCoord.xy - iso_windowOffset), gl_FragCoord.zw)
#define dFdy(v) (dFdy(v) * iso_flip.x)
#define gl_VertexID iso_vertex
