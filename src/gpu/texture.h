// Textures of every kind. They keep their description, so that they can be made again after the context is lost.
#pragma once

#include "core/maths.h"
#include "core/ref.h"
#include "isoline.h"

// The first three are the iso_formats.
typedef enum TextureFormat {
  TEXTURE_RGBA8,
  TEXTURE_RGBA16F,
  TEXTURE_RGBA32F,
  TEXTURE_R8,
  TEXTURE_RECORDS
} TextureFormat;

typedef struct TextureShape {
  int32_t width, height;
  uint16_t format;
  uint16_t depth; // 1 with a depth and stencil buffer
} TextureShape;

// The device holds one reference to each; a texture with no other is free for reuse.
typedef struct Texture {
  Ref ref;
  TextureShape shape;
  uint32_t name, framebuffer, depth_buffer; // 0 until needed, and after the context is lost
  uint32_t idle_frames;
  bool opaque; // every pixel's alpha is 1
} Texture;

// Stored top row first. Rendering to it swaps in another texture if a pending draw still needs the old contents.
typedef struct Target {
  Ref ref;
  Texture *texture;
  double width, height, pixel_ratio;
  // What it held before it was last rendered to, while an isolated group that is still being recorded may need that.
  struct Target *past;
  uint32_t last_moment; // of a past target
} Target;

// How much larger than its size a target's whole pixels are.
static inline Point target_stretch(const Target *target) {
  const TextureShape *shape = &target->texture->shape;
  return (Point){shape->width / (target->width * target->pixel_ratio),
                 shape->height / (target->height * target->pixel_ratio)};
}
