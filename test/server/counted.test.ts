import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { DEFAULT_COURSE } from "../../src/classroom/policy/course.js";
import { parseStart } from "../../src/classroom/policy/dates.js";
import { countedOf, firstDeadlineMs } from "../../src/classroom/served/counted.js";
import { Database } from "../../src/classroom/served/database.js";
import { Submissions } from "../../src/classroom/served/submissions.js";
import { folderWith } from "../harness.js";

const DUE = DateTime.fromISO("2027-02-01T23:59:59Z", { zone: "utc" });
const DAY_MS = 86_400_000;

test("the submission that counts is the latest of the best after lateness, or the last with a program", () => {
  const submissions = new Submissions(new Database(folderWith()));
  const offsets = fc.constantFrom(-DAY_MS, 0, 999, 1000, DAY_MS + 999, DAY_MS + 1000, 3 * DAY_MS);
  const tries = fc.array(fc.tuple(offsets, fc.constantFrom(null, 0, 4, 8, 16)), {
    minLength: 1,
    maxLength: 6,
  });
  let students = 0;
  const law = fc.property(
    tries,
    fc.constantFrom(0, 50, 100),
    fc.constantFrom("best", "last"),
    (given, percentPerDay, counts) => {
      const course = { ...DEFAULT_COURSE, due: DUE, counts, late: { percentPerDay, percentIfFlagged: null } };
      const student = { id: `s${students++}`, name: "", time: null, flaggedLate: false };
      const ranked = given.map(([offset, earned]) => {
        const added = submissions.add("p", student.id, DUE.toMillis() + offset, []);
        submissions.record({ ...added, earned, verdict: earned === null ? null : "WA" }, {});
        const days = Math.max(0, Math.ceil((offset - 999) / DAY_MS));
        const kept = Math.max(0, 1 - (days * percentPerDay) / 100);
        const rank = earned === null ? -2 : kept === 0 ? -1 : counts === "last" ? 0 : earned * kept;
        return { seq: added.seq, rank };
      });
      const [wanted] = ranked.sort((a, b) => b.rank - a.rank || b.seq - a.seq);
      const contenders = submissions.contenders("p", student.id, firstDeadlineMs(course));
      for (const some of [contenders, submissions.by("p", student.id)])
        expect(countedOf(course, student, some, ({ earned }) => earned).seq).toBe(wanted.seq);
    },
  );
  fc.assert(law, { seed: 1, numRuns: 150 });
});

test.for([
  ["2027-02-01 Europe/Berlin", "2027-01-31T23:00:00Z"],
  ["1 Feb 2027 9am UTC", "2027-02-01T09:00:00Z"],
  ["2027-02-01T09:30:15+01:00", "2027-02-01T08:30:15Z"],
])("a problem that opens on %s opens at %s", ([written, moment]) => {
  expect(parseStart(written, null, "opens").toMillis()).toBe(Date.parse(moment));
});
