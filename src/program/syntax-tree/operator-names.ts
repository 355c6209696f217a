/** What `forbid` and `require` may name, beside words. */
export const OPERATORS: ReadonlySet<string> = new Set([
  ..."+ - * / % ** // @ << >> >>> & | ^ && || ??".split(" ").flatMap((each) => [each, `${each}=`]),
  ..."++ -- ~ ! == != === !== < <= > >= <=> ?:".split(" "),
]);
