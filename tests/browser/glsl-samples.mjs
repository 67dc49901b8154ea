// Small programs across the language. Each defines `vec4 $(vec2 p)`, where `$` stands for a name of its own, so that
// many can share one shader. `p` is the centre of one of 16 by 16 pixels, from 0 to 1.

const UNIFORMS = `
layout(set = 2, binding = 1) uniform sampler2D t;
layout(set = 3, binding = 1) uniform shd_uniforms { vec3 tint; float k; mat4 m; vec4 pal[4]; ivec2 iv; bool flag; int n; };`;

export const VALUES = {
  tint: [0.2, 0.5, 0.7],
  k: [0.6],
  m: [0.5, 0.1, 0, 0.2, 0, 0.4, 0.3, 0, 0.1, 0, 0.6, 0, 0.2, 0.1, 0, 0.7],
  pal: [1, 0, 0, 1, 0, 0.8, 0.1, 1, 0.1, 0.2, 0.9, 1, 0.7, 0.6, 0, 0.5],
  iv: [1, -2],
  flag: [1],
  n: [5],
};

const body = (statements, declarations = "") => `${declarations}\nvec4 $(vec2 p) { ${statements} }`;

/** Valid in GLSL ES 3.00 too. */
export const FOR_BOTH = {
  trigonometry: body(
    "return vec4(sin(p.x), cos(p.y) * tan(p.x) * .5, asin(p.x) * acos(p.y) * .4, atan(p.y, p.x) * atan(p.x));",
  ),
  hyperbolic: body(
    "return vec4(sinh(p.x), cosh(p.y) - 1., tanh(p.x) * asinh(p.y), acosh(1. + p.x) * atanh(p.y * .5));",
  ),
  powers: body(
    "return vec4(pow(p.x, 2.2) + exp(-4. * p.y) * .1, log(1. + p.x) * exp2(-p.y), log2(1. + p.y) * sqrt(p.x), inversesqrt(1. + p.x * 9.));",
  ),
  rounding: body(
    "vec2 q = p * 7.3 - 3.1; return .5 + vec4(floor(q.x) + ceil(q.y), trunc(q.x) * sign(q.y), round(q.x) - roundEven(q.y), mod(q.x, -1.7) + degrees(radians(q.y))) / 16.;",
  ),
  ranges: body(
    "return vec4(clamp(p * 2. - .4, .1, .8) * step(.3, p.yx), mix(smoothstep(.2, .9, p), max(p, .4), min(p.x, .7)));",
  ),
  geometry: body(`vec3 a = normalize(vec3(p - .4, .5)), b = vec3(0, .6, .8);
    return .5 + .3 * vec4(cross(a, b) + reflect(a, b) * refract(a, -b, .7) - faceforward(a, b, a.zxy) * .3, distance(a, b) - length(p));`),
  matrices:
    body(`mat3 a = mat3(m) + outerProduct(vec3(p, 1), vec3(.1, p)); mat2x3 b = mat2x3(a); mat3x2 c = transpose(b);
    mat2 d = matrixCompMult(c * b, mat2(1, 2, 3, 4)) / 2.; d++; d[1][0] -= p.x; d = -d;
    return fract(vec4(vec3(p, 1) * inverse(a) * .1 + b * p, determinant(d) * .1 + float(d != mat2(1))));`),
  swizzles: body(
    "vec4 c = vec4(p, p.yx * .5); c.wx = c.xy * .9; c.zy.x += .1; c.stp = c.bgr; c.yw *= c.zz; return c.yxwz.wzyx;",
  ),
  integers: body(`ivec2 i = ivec2(p * 16.); int a = i.x * 7 - i.y; a /= 3; ivec2 b = (i << 2 | i.yx & 3) ^ ~i >> 1;
    return vec4(abs(a), clamp(b.x + 40, 0, 50), (i.x + 5) % 7 * max(sign(a), 0) * 9, min(-b.y, 60)) / 64.;`),
  hashes:
    body(`uvec2 h = uvec2(p * 16.) * uvec2(1597334673u, 3812015801u); uint x = (h.x ^ h.y) * 1597334673u; x++; h--;
    return vec4(uvec4(x >> 24, x / 3u % 256u, h.y >> 8 & 255u, int(x) < -2147483647 - 1 + 99 ? 0u : min(x, h.x) >> 24)) / 255.;`),
  "bits of floats": body(`uint u = floatBitsToUint(p.x); int i = floatBitsToInt(p.y);
    return vec4(uintBitsToFloat(u - 0x00800000u), intBitsToFloat(i & 0x7fc00000), unpackHalf2x16(packHalf2x16(p)).y * unpackUnorm2x16(packUnorm2x16(p)).x, unpackSnorm2x16(packSnorm2x16(-p)).x + 1.);`),
  booleans:
    body(`bvec2 a = lessThan(p, vec2(.4)), b = greaterThanEqual(ivec2(p * 4.), iv + 2); bool odd = bool(int(p.x * 16.) & 1);
    return vec4(any(a) ^^ odd, all(not(b)) || odd && flag, vec2(equal(a, b))) * .5 + vec4(mix(p, p.yx, notEqual(a, b)), p) * .4;`),
  "order of effects": body(
    "int i = int(p.x * 4.), j = i++; float a = p.y, b = $twice(a) * .7; b += (a *= .5, a); i += 2; return vec4(a, b * .2, float(--j + 1) / 5., float(i) / 8.);",
    "float $twice(inout float v) { v *= 2.; return v; }",
  ),
  "nested loops": body(`float a = 0.;
    for (int i = 0; i < n; i++) for (float x = 0.; x < 1.; x += .25) { if (x > p.x) break; if (i == 2) continue; a += p.y * .05; }
    int j = 0; while (j * j < int(p.y * 50.)) j++; do j += 2; while (j < 6);
    return vec4(a, float(j) / 12., p);`),
  switches: body(`float a = p.y; uint u = uint(p.x * 8.);
    switch (u) { case 7u: a *= .5; default: a += .1; case 1u: { a += .2; break; } case 2u: case 3u: switch (int(p.y * 3.) - 1) { case -1: a = .9; break; case 1: return vec4(p.yx, p); } a *= .7; }
    return vec4(a, p, 1);`),
  "early returns": body(
    "return vec4($find(p.x), $find(p.y), p);",
    "float $find(float v) { for (int i = 0; ; i++) { if (float(i) * .1 > v) { if (i % 2 == 0) return .1 * float(i); else return .05 * float(i); } } return 0.; }",
  ),
  "structs in structs": body(
    `$Ray r = $Ray($Point(p, 1), float[2](.2, .4)); $Ray s = r; s.from.at.y *= s.weights[int(p.x * 2.)]; $move(s.from);
    return vec4(s.from.at, float(s.from.id) * .2, float(r.from == s.from));`,
    "struct $Point { vec2 at; int id; }; struct $Ray { $Point from; float weights[2]; }; void $move(inout $Point q) { q.at.x *= q.at.x; q.id++; }",
  ),
  textures:
    body(`return (texture(t, p * 1.3 - .1) + textureProj(t, vec3(p, 2)) + textureLodOffset(t, p, 0., ivec2(2, 1)) + texelFetchOffset(t, ivec2(p * 8.), 0, ivec2(1, 3))
    + textureGradOffset(t, p.yx, vec2(0), vec2(0), ivec2(-1, 0)) + textureProjLod(t, vec4(p, 0, 1.5), 0.) + textureOffset(t, p, ivec2(1), .5)) / 7.;`),
  derivatives: body("vec2 q = p * p; return vec4(dFdx(q.x) * 8., .5 + dFdy(q.y) * 4., fwidth(q.x + q.y) * 4., 1);"),
  helpers: body(
    "return vec4(hsv_to_rgb(rgb_to_hsv(vec3(p, .3)).zxy) * overlay(tint, p.xyx), .5 + distance_arrow(p, vec2(.1), vec2(.9), .05, .3));",
  ),
  "small and large constants": body(
    "return vec4(p.x * 1e-30 * 1.2345678e29 * 8., p.y * 3.4028234e38 / 3.4e38, fract(p.x * 16777215. / 1024.), float(isinf(p.x)) + float(isnan(p.y)) + .1);",
  ),
};

/** Not valid in GLSL ES 3.00. */
export const FOR_450 = {
  "implicit conversions": body(
    "int i = int(p.x * 8); uint u = i; vec2 v = ivec2(i, 2); float f = u; return vec4(v / 8, f * p.y / 8, pow(p.y, 2) + max(0, i - 6) * .1);",
  ),
  "converted arguments": body(
    "float x; $halve(3, x); return vec4(x * p.x * .5, $pick(1) * p.y, $pick(ivec2(1)), clamp(p.x * 3 - 1, 0, 1));",
    "void $halve(float v, out float h) { h = v / 2; } float $pick(float v) { return .7; } float $pick(vec2 v) { return .3; }",
  ),
  "initialiser lists": body(
    "vec2 v = { p.y, 1 }; mat2 r = { { 1, p.x }, { 0, .5 } }; $S s[] = { { p.x, { 1, 0 } }, { .5, p } }; return vec4(r * v * .5, s[int(p.y * 2)].a, s[1].b.x * s.length() / 2);",
    "struct $S { float a; vec2 b; };",
  ),
  "constant tables": body(
    "int i = int(p.x * 4), j = int(p.y * 2); return vec4($RAMP[i], $TURNS[j][i % 2].y) + $PAIRS[j].v * .1;",
    "const vec3 $RAMP[] = { { 1, 0, 0 }, { .5, .5, 0 }, { 0, .7, .3 }, { 0, 0, 1 } }; const mat2 $TURNS[2] = { mat2(.5), mat2(0, 1, .2, 0) }; struct $P { float v; }; const $P $PAIRS[2] = { { 1 }, { 2 } };",
  ),
  "globals that start from uniforms": body(
    "$count += 1; return vec4($scaled * p.x, $count * p.y * .2);",
    "vec3 $scaled = tint * k * 2; float $count = $scaled.x + n / 2;",
  ),
  "scalar swizzles and lengths": body("float x = p.x; return vec4(x.xx * p.length() / 2, p.y.x, m.length() / 8.);"),
  "choices of structs and arrays": body(
    "$S a = { 1, p }, b = { 0, p.yx }; float u[2] = { p.x, 0 }, v[2] = { 1, p.y }; float w[2] = p.x > p.y + .01 ? u : v; return vec4((p.y > .5 ? a : b).v, w[0], w[1] * float(u != v));",
    "struct $S { int i; vec2 v; };",
  ),
  "mix of integers": body(
    "ivec2 i = ivec2(p * 16); bvec2 c = greaterThan(p, vec2(.3, .6)); return vec4(mix(i, 15 - i, c) / 16., vec2(mix(bvec2(true, false), c, c.yx)));",
  ),
  "calls in a loop's step": body(
    "float a = 0; int i = 0; for ($step(i); i < p.x * 12; $step(i), a += .01) { if (i == 4) continue; a += p.y * .15; } return vec4(a, i / 16., p);",
    "int $step(inout int i) { return i += 2; }",
  ),
  "declarations in conditions": body(
    "int i = 0; float a = 0; while (bool more = i < p.y * 6) { i++; a += more ? p.x / 6 : 1; } for (; ; ) { if (--i < 2) break; } return vec4(a, i / 4., p);",
  ),
  "indexed vectors and matrices": body(
    "int i = int(p.x * 4), j = int(p.y * 4); mat4 a = m; a[i][j] += .3; vec4 v = a[j]; v[i] = (pal[j] * 2)[3 - i] / 2; v.wzy[i % 3] *= .5; return v + a[i] * .3;",
  ),
  "indices with effects": body(
    "float a[4] = { .1, .2, .3, .4 }; int i = int(p.x * 2); a[i++] += p.y * .5; a[++i % 4] *= 2; $swap(a[i - 2], a[3]); return vec4(a[0] + (a[0] = .1), a[1], a[2], a[3]);",
    "void $swap(inout float x, inout float y) { float z = x; x = y; y = z; }",
  ),
  "samplers and arrays as parameters": body(
    "float w[3] = { 1, 2, 1 }; return $outer(t, p, w) / 4;",
    "vec4 $inner(sampler2D s, const vec2 at) { return texture(s, at); } vec4 $outer(sampler2D s, vec2 at, const in float w[3]) { vec4 c = vec4(0); for (int i = 0; i < 3; i++) c += w[i] * $inner(s, at + vec2(i - 1, 0) / textureSize(s, 0)); return c; }",
  ),
  "local types and shadowing": body(
    "struct L { float v; }; L a = L(p.x); { struct L { vec2 v; } a = { p.yx }; p.y = a.v.x * a.v.y; } float k = k * 1; { int k = 2; p.x /= k; } return vec4(a.v, p, k);",
  ),
  macros: body(
    "float JOIN(a, 1) = p.x;\n#if __VERSION__ >= 300 && defined(JOIN)\nreturn vec4(a1, TWICE(p.y / 2), 0, 1);\n#else\nreturn nothing;\n#endif\n",
    "#define JOIN(a, b) a##b\n#define TWICE(x) \\\n (2 * (x))",
  ),
  "precise, fma and modf": body(
    "precise vec2 a = fma(p, p.yx, vec2(.1)); vec2 whole; vec2 part = modf(p * 5 - 2, whole); return vec4(a * .8, .5 + part.x / 2, .5 + whole.y / 5);",
  ),
  "dead code": body(
    "for (int i = 0; i < 3; i++) { if (p.x < i * .3) { return vec4(p, i / 3., 1); p = p.yx; } continue; p *= 2; } switch (int(p.y * 3)) { case 0: break; p.x = 0; case 1: p.x *= .5; } do { break; } while (true); return vec4(p.yx, 0, 1);",
  ),
  "a long sum": body(
    `return vec4(fract(${Array.from({ length: 300 }, (_, i) => `p.${"xy"[i % 2]} / ${i + 100}`).join(" + ")}), p, 1);`,
  ),
  "a ray march": body(
    `vec3 from = vec3(0, 0, -3), along = normalize(vec3(p * 2 - 1, 2)); float d = 0;
    for (int i = 0; i < 24 && d < 6; ++i) d += $scene(from + d * along);
    return vec4(d < 6 ? vec3(d / 4, p) : vec3(0, p * .2), 1);`,
    "float $scene(vec3 q) { return min(length(q) - 1, q.y + 1.2); }",
  ),
};

/** One shader that draws the sample which `attributes.x` numbers. */
export function combine(samples) {
  const sources = Object.values(samples).map((source, i) => source.replaceAll("$", `sample${i}`));
  return `${UNIFORMS}\n${sources.join("\n")}
vec4 shader(vec4 color, ShaderParams params) {
  vec2 p = (floor(params.uv * 16.) + .5) / 16.;
  ${sources.map((_, i) => `if (params.attributes.x == ${i}.) return sample${i}(p);`).join("\n")}
  return color;
}`;
}
