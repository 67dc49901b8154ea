// The quick way for sprites of loaded images, straight into the frame. All else goes through iso_sprite_region.
// build: chunk images
// build: hot
#include "draw/context.h"
#include "draw/emit_bitmap.h"

// False when the image or the settings need the general way.
ALWAYS_INLINE bool find_plain(iso_draw *draw, Picture *picture, iso_picture handle, double left, double top,
                              double width, double height) {
  const Pen *pen = &draw->scope->pen;
  Target *image = picture->image = iso_handle_find(&draw->handles, HANDLE_IMAGE, handle);
  if (!image || !image->bitmap || !pen_is_current(draw) || draw->settings.id != 0 || pen->shaded || pen->style->paint)
    return false;
  bool whole = width == 0 || (width == image->width && height == image->height && left == 0 && top == 0);
  memcpy(picture->region, (whole ? texel_of(0, 0, 0, 0) : texel_of(left, top, width, height)).f, sizeof(Texel));
  return whole || (left >= 0 && top >= 0 && width > 0 && height > 0 && left + width <= image->width &&
                   top + height <= image->height);
}

ALWAYS_INLINE bool emit_sprite(iso_draw *draw, const Picture *picture, uint32_t tint, Point pivot, Point at,
                               double rotation, Point scale) {
  Pen *pen = &draw->scope->pen;
  Box region = picture_region(picture);
  Point axis = rotation == 0 ? (Point){1, 0} : direction_of(rotation);
  if (draw->options.centered) scale.y = -scale.y;
  Affine m = affine_compose(
      &pen->matrix, &(Affine){axis.x * scale.x, axis.y * scale.x, -axis.y * scale.y, axis.x * scale.y, at.x, at.y});
  Point size = {region.x1 - region.x0, region.y1 - region.y0}, corner = affine_point(&m, point_scale(pivot, -1));
  m = (Affine){m.a * size.x, m.b * size.x, m.c * size.y, m.d * size.y, corner.x, corner.y};
  Point reach = {0.5 * (fabs(m.a) + fabs(m.c)), 0.5 * (fabs(m.b) + fabs(m.d))};
  if (!is_usable(reach.x + reach.y + fabs(m.e) + fabs(m.f) + fabs(rotation)) || affine_determinant(&m) == 0)
    return false;
  Item item = {.opacity = (float)draw->settings.opacity, .color = tint, .kind = ITEM_IMAGE};
  return !pen_prepare(pen, &item, box_around(affine_point(&m, (Point){0.5, 0.5}), reach.x, reach.y)) ||
         emit_small_bitmap(pen, picture, true, &m);
}

void iso_quick_sprite(iso_draw *draw, iso_picture image, double left, double top, double width, double height,
                      double pivot_x, double pivot_y, double x, double y, double rotation, double scale_x,
                      double scale_y) {
  Picture picture;
  if (!find_plain(draw, &picture, image, left, top, width, height) ||
      !emit_sprite(draw, &picture, draw->settings.tint, (Point){pivot_x, pivot_y}, (Point){x, y}, rotation,
                   (Point){scale_x, scale_y}))
    iso_sprite_region(draw, image, left, top, width, height, pivot_x, pivot_y, x, y, rotation, scale_x, scale_y);
}

uint32_t iso_quick_sprites(iso_draw *draw, iso_picture image, const double placing[6], const double *numbers,
                           uint32_t count, uint32_t stride) {
  Picture picture;
  if (!find_plain(draw, &picture, image, placing[0], placing[1], placing[2], placing[3])) return 0;
  uint32_t done = 0;
  for (; done < count; done++, numbers += stride) {
    double scale = stride > 3 ? numbers[3] : 1;
    if (!emit_sprite(draw, &picture, bulk_color(draw->settings.tint, numbers, stride, 4),
                     (Point){placing[4], placing[5]}, (Point){numbers[0], numbers[1]}, stride > 2 ? numbers[2] : 0,
                     (Point){scale, scale}))
      break;
  }
  return done;
}
