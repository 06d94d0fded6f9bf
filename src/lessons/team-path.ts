// The hooks load this file, so it imports nothing.

/** Where a checkout keeps its team's lessons, from its top folder. */
export const TEAM_FILE = ".toldyou/lessons.json";
