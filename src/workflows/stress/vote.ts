// With no reference, solutions are judged by each other: the answer that most of them give is taken as right.
import { ignoreJudgeError } from "../../errors.js";
import { type FailingInput, type ProgramPair, tryAgainst, tryInput } from "../../explain/search/try-input.js";
import type { Data } from "../../store/data.js";
import type { Fault, Split } from "./fault.js";
import { against, type Built } from "./set-up.js";

/** Solutions that agree on an input. */
interface Side {
  answer: Data;
  members: Built[];
}

/** Those of `judged` that fail by themselves or are outvoted, and the sides if the vote leaves a difference open. */
export async function vote(judged: Built[], voters: Built[], input: Buffer) {
  const sides = await sidesOn(voters, input);
  const [most, second] = sides;
  const winner = most && most.members.length > (second?.members.length ?? 0) ? most : null;
  const faults: Fault[] = [];
  if (winner?.members[0]?.isNoAnswer?.(winner.answer)) return { faults, sides: [] };
  let isOpen = !winner;
  for (const solution of judged.filter((each) => !winner?.members.includes(each))) {
    const hasSide = sides.some(({ members }) => members.includes(solution));
    if (!winner) {
      const pair = against(solution, null);
      const failure = hasSide ? null : await tryInput(pair, input);
      if (failure?.kind === "failed") faults.push({ solution, pair, reference: null, failure });
      continue;
    }
    const failure = await failureAgainst(solution, input, winner.answer);
    if (failure) faults.push(outvoted(solution, voters, winner.members, failure));
    // A checker may find its answer better than the majority's.
    else isOpen ||= hasSide;
  }
  return { faults, sides: isOpen ? sides.map(({ members }) => members) : [] };
}

/** Null unless two of the sides differ when they are run again. */
export async function splitOn(sides: Built[][], input: Buffer): Promise<Split | null> {
  const [first = [], second = [], ...others] = sides.filter((side) => side.length > 0);
  for (const order of [
    [first, second],
    [second, first],
  ] as const) {
    const [[solution], [other]] = order;
    if (!solution || !other) return null;
    const refute = async (input: Buffer): Promise<FailingInput | null> => {
      const given = await against(solution, other).answer(input);
      return given.kind === "answer" ? failureAgainst(solution, input, given.answer) : null;
    };
    const failure = await refute(input);
    const pair = refutedBy(solution, refute);
    if (failure) return { solution, pair, reference: null, failure, sides: [...order, ...others] };
  }
  return null;
}

/** The largest first. A solution that fails by itself is on none. */
async function sidesOn(voters: Built[], input: Buffer): Promise<Side[]> {
  const [leader, ...others] = voters;
  if (!leader) return [];
  const given = await against(leader, leader).answer(input);
  if (given.kind === "failed") return sidesOn(others, input);
  const stances = await Promise.all(voters.map((voter) => stanceOf(voter, leader, input, given.answer)));
  const taking = (stance: string): Built[] => voters.filter((_, at) => stances[at] === stance);
  if (stances[0] !== "agrees") return sidesOn(others, input);
  const sides = [
    { answer: given.answer, members: taking("agrees") },
    ...(await sidesOn(taking("differs"), input)),
  ];
  return sides.sort((a, b) => b.members.length - a.members.length);
}

/** A checker may accept any answer that is as good as the one it is given, so it is asked both ways. */
async function stanceOf(voter: Built, leader: Built, input: Buffer, answer: Data) {
  const tried = await tryAgainst(against(voter, leader), input, answer).catch(ignoreJudgeError);
  if (tried?.kind === "failed" && (await voter.excuses(tried, leader.program))) return "agrees";
  if (tried?.kind !== "passed") return !tried || tried.outcome.verdict === "WA" ? "differs" : "fails";
  if (voter === leader || voter.rules.checking.kind === "compare" || voter.answer) return "agrees";
  const back = await tryInput(against(leader, voter), input).catch(ignoreJudgeError);
  return back?.kind === "passed" ? "agrees" : "differs";
}

function outvoted(solution: Built, voters: Built[], majority: Built[], failure: FailingInput): Fault {
  const fault = { solution, failure, majority };
  const [reference = null] = majority;
  if (failure.outcome.verdict !== "WA") return { ...fault, pair: against(solution, reference), reference };
  // On a smaller input, one of this majority may be the one that is wrong.
  const refute = async (input: Buffer) => (await vote([solution], voters, input)).faults[0]?.failure ?? null;
  return { ...fault, pair: refutedBy(solution, refute), reference: null };
}

/** Where nothing refutes the solution, its own answer is the expected one. */
function refutedBy(solution: Built, refute: (input: Buffer) => Promise<FailingInput | null>): ProgramPair {
  const own = against(solution, solution);
  const answer: ProgramPair["answer"] = async (input) => {
    const failure = await refute(input);
    return failure ? { kind: "answer", answer: failure.answer, cpuMs: null } : own.answer(input);
  };
  return { ...solution, answer };
}

/** A checker refuses to judge an output that is better than its answer. */
async function failureAgainst(solution: Built, input: Buffer, answer: Data): Promise<FailingInput | null> {
  const tried = await tryAgainst(solution, input, answer).catch(ignoreJudgeError);
  return tried?.kind === "failed" ? tried : null;
}
