const MAX_PUBLIC_BYTES = 512;

/** Whether an input that was shrunk from a secret test still gives much of it away. */
export function givesAway(shrunk: Buffer, secret: Buffer): boolean {
  if (shrunk.length > MAX_PUBLIC_BYTES) return true;
  if (secret.length > 4 * MAX_PUBLIC_BYTES) return false;
  const tokensOf = (text: Buffer): string[] => text.toString().match(/\S+/g) ?? [];
  const left = tokensOf(shrunk);
  const kept = tokensOf(secret).filter((token) => {
    const at = left.indexOf(token);
    if (at >= 0) left.splice(at, 1);
    return at >= 0;
  });
  return 2 * kept.join("").length > tokensOf(secret).join("").length;
}
