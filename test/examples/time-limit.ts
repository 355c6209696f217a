/** A slow example spends its whole time limit, so only .ci/run holds the examples to their own limits. */
export const SHORT_LIMIT = process.env.VERDICT_TEST_FULL ? [] : ["--time-limit", "1"];
