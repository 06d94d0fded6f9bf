/** A message from an unknown speaker could be a prompt, so its line is reported and not passed over. */
export function checkRole(role: string | undefined, known: string[]): void {
  if (!known.includes(role ?? "")) throw new Error(`unknown role ${role}`);
}
