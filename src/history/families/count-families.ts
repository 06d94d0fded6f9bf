export function countFamilies(members: { family: string }[]): number {
  return new Set(members.map(({ family }) => family)).size;
}
