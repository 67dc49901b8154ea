// For the tests of limits and of memory, in the page.
import { expectCleanFrame } from "./api-random.js";
import { check, each, IsolineError, setup } from "./kit.js";

export { expectCleanFrame };

export const smallDraw = () => setup(32, 32, { pixelRatio: 1, depth: true });

/** All that `body` throws, rejects with or has reported. */
export async function errorsOf(draw, body) {
  const thrown = [];
  try {
    await body();
  } catch (error) {
    thrown.push(error);
  }
  await null;
  const errors = [...thrown, ...draw.errors.splice(0)];
  for (const error of errors) check(error instanceof IsolineError, error?.stack);
  return errors;
}

/** Each of `limits` is `[most, message, use]`: `use(most)` must pass without an error, and `use(past)` must get one. */
export function expectLimits(draw, limits) {
  return each(limits, async ([most, message, use, past = most + 1]) => {
    const early = await errorsOf(draw, () => use(most, true));
    check(!early.length, `at the limit: ${early}`);
    const errors = await errorsOf(draw, () => use(past, false));
    check(
      errors.some((error) => message.test(error.message)),
      `past the limit: [${errors}]`,
    );
    await expectCleanFrame(draw, "afterwards");
  });
}
