// One step of the wave equation. Red is the water's height, and green how fast that changes.
uniform sampler2D field;
uniform vec4 drop; // centre, radius and depth

float heightAt(ivec2 cell) { return texelFetch(field, clamp(cell, ivec2(0), textureSize(field, 0) - 1), 0).r; }

vec4 shader(vec4 color, ShaderParams params) {
  ivec2 cell = ivec2(params.view_pos);
  vec2 state = texelFetch(field, cell, 0).rg;
  float around = heightAt(cell + ivec2(1, 0)) + heightAt(cell - ivec2(1, 0)) + heightAt(cell + ivec2(0, 1)) +
                 heightAt(cell - ivec2(0, 1));
  state.g = 0.992 * (state.g + 0.3 * (around - 4.0 * state.r));
  state.r = 0.998 * (state.r + state.g);

  // A dip with a raised rim, so that the level stays the same.
  vec2 away = (params.view_pos - drop.xy) / drop.z;
  float square = dot(away, away);
  state.r -= drop.w * (1.0 - square) * exp(-square);
  return vec4(state, 0, 1);
}
