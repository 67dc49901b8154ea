#include "isoline.h"
#include "test.h"

static const double TENTHS[] = {0.1, 0.1, 0.1};

// The frames seen at each tenth of a second, with "|" where it loops and "." where it finishes.
static void check_played(uint32_t count, iso_direction direction, uint32_t repeat, bool loop, double delta,
                         const char *expected) {
  char seen[32] = "";
  iso_playhead head;
  iso_step_animation(&head, TENTHS, count, direction, repeat, loop, 0, delta < 0 ? delta / 2 : 0);
  for (size_t at = 0; at < strlen(expected) && !strchr(seen, '.');) {
    if (head.event) seen[at++] = head.event == ISO_STEP_LOOPED ? '|' : '.';
    seen[at++] = (char)('0' + (int)head.frame);
    iso_step_animation(&head, TENTHS, count, direction, repeat, loop, head.time, delta);
  }
  if (strcmp(seen, expected) != 0) FAIL("played %s, expected %s", seen, expected);
}

TEST(animations_follow_their_direction_and_repeat) {
  check_played(3, ISO_FORWARD, 0, true, 0.1, "012|012|012|012|0");
  check_played(3, ISO_REVERSE, 0, true, 0.1, "210|21");
  check_played(3, ISO_PING_PONG, 0, true, 0.1, "0121|0121|0");
  check_played(3, ISO_PING_PONG_REVERSE, 0, true, 0.1, "2101|21");
  check_played(3, ISO_FORWARD, 0, false, 0.1, "012.2");
  check_played(3, ISO_PING_PONG, 0, false, 0.1, "01210.0");
  check_played(3, ISO_FORWARD, 2, true, 0.1, "012012.2");
  check_played(3, ISO_PING_PONG, 1, true, 0.1, "012.2");
  check_played(3, ISO_PING_PONG, 3, true, 0.1, "0121012.2");
  check_played(3, ISO_PING_PONG_REVERSE, 4, false, 0.1, "210121012.2");
  check_played(2, ISO_PING_PONG, 0, true, 0.1, "01|01|0");
  check_played(1, ISO_PING_PONG, 0, false, 0.1, "0.0");
  check_played(3, ISO_FORWARD, 0, true, -0.1, "|210|2");
  check_played(3, ISO_FORWARD, 0, false, -0.1, "210.0");
}

PROPERTY(one_long_step_ends_where_many_short_ones_do, 300) {
  double durations[6], total = 0;
  uint32_t count = 1 + random_below(6), repeat = random_below(4), frame = random_below(count);
  for (uint32_t i = 0; i < count; i++) durations[i] = random_between(0.01, 0.3);
  iso_direction direction = (iso_direction)random_below(4);
  bool loop = random_below(2);
  iso_playhead head = {0}, once;
  for (uint32_t left = random_below(60); left; left--) {
    double delta = random_between(0, 0.1);
    iso_playhead before = head;
    iso_step_animation(&head, durations, count, direction, repeat, loop, head.time, delta);
    if (before.time + delta > before.from && before.time + delta < before.until)
      CHECK(head.frame == before.frame && !head.event);
    total += delta;
  }
  iso_step_animation(&once, durations, count, direction, repeat, loop, 0, total);
  CHECK(total == 0 || once.frame == head.frame);
  CHECK_NEAR(once.time, head.time, 1e-9);

  double time = iso_time_of_frame(durations, count, direction, frame);
  iso_step_animation(&head, durations, count, direction, repeat, loop, time, 0);
  CHECK(head.frame == frame);
  iso_step_animation(&head, durations, count, direction, repeat, loop, time, 1e300);
  CHECK(head.frame >= 0 && head.frame < count && isfinite(head.time));
}
