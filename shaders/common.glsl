// What both stages share. Global names start with iso_, out of the way of users' code.
// The build replaces the names of the enums in src/gpu/records.h with their values.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;

#define ISO_HAS(features) ((ISO_FEATURES & (features)) != 0)
#define ISO_PAINTS ISO_HAS(FEATURE_GRADIENT | FEATURE_PATTERN)
// Opacity and the add bit go into the vertex colour unless other colours come in after it.
#define ISO_LATE_GAIN (ISO_SHADER == 1 || ISO_HAS(FEATURE_FIELD))
#if ISO_KINDS > 1
#define ISO_IS(kind, wanted) ((kind) == (wanted))
#else
#define ISO_IS(kind, wanted) true
#endif

uniform usampler2D iso_records;
#if !ISO_VERTEX
uniform sampler2D u_image;
#endif

// The rows of ViewUniforms in src/gpu/device.h. Window coordinates are gl_FragCoord's.
uniform vec4 iso_view[8];
#define iso_toWindow mat2(iso_view[0])
#define iso_windowOffset iso_view[1].xy
#define iso_toClipSpace iso_view[1].zw
#define iso_scale iso_view[2].x
#define iso_opacity iso_view[2].y
#define iso_sharesAdd iso_view[2].z
#define iso_firstTexel int(iso_view[2].w)
#define iso_toStream mat2(iso_view[3])
#define iso_flip iso_view[4].xy
#define iso_leastCoverage iso_view[4].z

#if ISO_VERTEX
#define ISO_VARYING out
#else
#define ISO_VARYING in
#endif

// Coverage is worked out from gl_FragCoord and flat values, so it does not depend on where the rasteriser snaps
// vertices, and quads that share an edge agree on who owns each pixel.
flat ISO_VARYING vec4 iso_color; // premultiplied
#if ISO_KINDS > 1 || ISO_SHADER || ISO_HAS(FEATURE_CELLS | FEATURE_LINE | FEATURE_FIELD | FEATURE_IMAGE | FEATURE_STYLE)
#define ISO_RECORD
flat ISO_VARYING ivec4 iso_record; // kind, texel, stride, and the style's texel << 4 | part; negative for hard edges
#endif
#if ISO_HAS(FEATURE_BOX | FEATURE_CELLS | FEATURE_SPAN | FEATURE_LINE | FEATURE_FIELD)
#define ISO_FRAME
flat ISO_VARYING vec4 iso_axes;   // from window offsets to the kind's own space
flat ISO_VARYING vec4 iso_origin; // in the window, then two numbers of the kind's own
flat ISO_VARYING vec4 iso_shape;
#endif
#if ISO_HAS(FEATURE_RING | FEATURE_LINE)
flat ISO_VARYING vec3 iso_hole; // of a ring; first, half the width of a line
#endif
#if ISO_SHADER || ISO_HAS(FEATURE_GLYPH | FEATURE_IMAGE)
#define ISO_UV
ISO_VARYING vec2 iso_uv;
#endif
#if ISO_SHADER
ISO_VARYING vec2 iso_local;
#endif
#if ISO_LATE_GAIN
flat ISO_VARYING vec2 iso_gain; // of colour, and of alpha
#endif
#if ISO_PAINTS
flat ISO_VARYING vec4 iso_paintAxes;
flat ISO_VARYING vec4 iso_paintOrigin; // where window (0, 0) lies in the paint's space, then the focus
flat ISO_VARYING uvec4 iso_stopColors; // with many stops: their first texel and their count
flat ISO_VARYING vec4 iso_stopOffsets;
#endif
#if ISO_HAS(FEATURE_CLIP)
flat ISO_VARYING vec4 iso_clipRect;
flat ISO_VARYING vec4 iso_clipBox;
#endif
#if ISO_PAINTS || ISO_HAS(FEATURE_CLIP)
flat ISO_VARYING vec4 iso_extra; // the clip's radius and first path; the paint's kind (-1 for none) and spread
#endif

uvec4 iso_fetchFrom(usampler2D records, int index) { return texelFetch(records, ivec2(index & 2047, index >> 11), 0); }
uvec4 iso_fetch(int index) { return iso_fetchFrom(iso_records, index); }
vec4 iso_fetchFloats(int index) { return uintBitsToFloat(iso_fetch(index)); }
vec2 iso_pair(uint word) { return vec2(ivec2(word & 0xffffu, word >> 16)); }
vec4 iso_straightColor(uint word) { return vec4(ivec4(uvec4(word) >> uvec4(24, 16, 8, 0) & 255u)) / 255.0; }
vec4 iso_premultiplied(vec4 color) { return vec4(color.rgb * color.a, color.a); }
