/** For yargs' `example`, from purposes to commands. In its two columns a command would be too broken to paste. */
export function examples(commands: Record<string, string>): [string][] {
  return Object.entries(commands).map(([purpose, command]) => [`# ${purpose}\n$0 ${command}`]);
}
