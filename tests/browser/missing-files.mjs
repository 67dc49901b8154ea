import { inPage, openPage } from "./harness.mjs";

/** As `inPage`, for a body that asks for files that are not there, which the browser logs as errors. */
export async function inPageWithMisses(body, argument) {
  const { page, problems } = await openPage();
  async function evaluate(source) {
    const result = await page.evaluate(source);
    problems.push(...problems.splice(0).filter((problem) => !problem.includes("status of 404")));
    return result;
  }
  return inPage(body, argument, { page: { evaluate }, problems }).finally(() => page.close());
}
