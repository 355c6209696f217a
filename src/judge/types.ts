// The types of judging: rules, tests, suites, outcomes and judgements.
import type { z } from "zod";
import type { suiteSchema } from "./suite/schema.js";

export { secrecyOf, type Test, type TestOrigin } from "../problem/test.js";
export type * from "./judgement.js";

/** All that judging a submission needs, as plain data. */
export type Suite = z.infer<typeof suiteSchema>;
/** How any one run of a submission is judged. */
export type Rules = Suite["rules"];
