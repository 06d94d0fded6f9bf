import { existsSync, realpathSync } from "node:fs";
import { millisecondsInHour, millisecondsInMinute } from "date-fns/constants";

const NAME = String.raw`(?:[A-Za-z]{3,}|<[\w+-]{3,}>)`;
const CLOCK = String.raw`[+-]?\d{1,3}(?::\d\d){0,2}`;
const CHANGE = String.raw`,M(\d\d?)\.([1-5])\.([0-6])(?:/(${CLOCK}))?`;
const POSIX_ZONE = new RegExp(`^${NAME}(${CLOCK})(?:(${NAME})(${CLOCK})?${CHANGE}${CHANGE})?$`);

// Many zones keep the same time. Reports name the zone, so these come first.
const WELL_KNOWN = [
  ...["Berlin", "London", "Athens"].map((city) => `Europe/${city}`),
  ...["New_York", "Chicago", "Denver", "Los_Angeles"].map((city) => `America/${city}`),
  "Australia/Sydney",
  "Pacific/Auckland",
];

/** An instant, and how far the clock is ahead of UTC then. Both in milliseconds. */
type Reading = [at: number, ahead: number];

/**
 * The name of the zone that a value of TZ means, or undefined if there is none. The C library also takes a file or a
 * POSIX rule such as `JST-9`, which Node and DuckDB each misread in their own way, and in silence.
 */
export function zoneNamed(tz: string, now: Date): string | undefined {
  const given = tz.replace(/^:/, "").trim();
  if (given === "") return "UTC";
  const path = given.startsWith("/") && existsSync(given) ? realpathSync(given) : given;
  const name = path.replace(/^.*\/zoneinfo[^/]*\//, "").replace(/^(?:posix|right)\//, "");
  return fromPosixRule(given, now.getUTCFullYear()) ?? (/^[A-Za-z]/.test(name) ? knownAs(name) : undefined);
}

function knownAs(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

function fromPosixRule(rule: string, year: number): string | undefined {
  const [, standard, summerName, summer, ...changes] = POSIX_ZONE.exec(rule) ?? [];
  if (standard === undefined) return undefined;
  // POSIX counts hours west of Greenwich, and so do the names under Etc.
  const ahead = -clockMs(standard);
  if (!summerName) {
    const west = -ahead / millisecondsInHour;
    if (Number.isInteger(west)) return knownAs(`Etc/GMT${west < 0 ? "" : "+"}${west}`);
    return zoneWith([0, 6].map((month) => [Date.UTC(year, month), ahead]));
  }
  const aheadInSummer = summer === undefined ? ahead + millisecondsInHour : -clockMs(summer);
  return zoneWith([
    ...aroundChange(year, changes.slice(0, 4), ahead, aheadInSummer),
    ...aroundChange(year, changes.slice(4), aheadInSummer, ahead),
  ]);
}

function clockMs(clock: string): number {
  const [hours = 0, minutes = 0] = clock.split(":").map((part) => Math.abs(Number(part)));
  return (clock.startsWith("-") ? -1 : 1) * (hours * millisecondsInHour + minutes * millisecondsInMinute);
}

/** `M3.5.0/2` is 02:00 on the fifth (that is, the last) Sunday of March. */
function aroundChange(
  year: number,
  [month, week, weekday, clock = "2"]: string[],
  from: number,
  to: number,
): Reading[] {
  const days = Array.from({ length: 31 }, (_, index) => new Date(Date.UTC(year, Number(month) - 1, index + 1))).filter(
    (day) => day.getUTCMonth() === Number(month) - 1 && day.getUTCDay() === Number(weekday),
  );
  const at = ((days[Number(week) - 1] ?? days.at(-1))?.getTime() ?? 0) + clockMs(clock) - from;
  return [
    [at - millisecondsInMinute, from],
    [at, to],
  ];
}

function zoneWith(readings: Reading[]): string | undefined {
  return [...WELL_KNOWN, ...Intl.supportedValuesOf("timeZone")].find((timeZone) => {
    const format = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
    return readings.every(([at, ahead]) => clockMs(format.format(at).split("GMT")[1] || "0") === ahead);
  });
}

/** Makes TZ a name that Node and DuckDB read alike. Returns a warning if it means no zone that they know. */
export function settleTimeZone(env: Record<string, string | undefined>, now: Date): string | undefined {
  const given = env.TZ;
  if (given === undefined) return undefined;
  const named = zoneNamed(given, now);
  // A copy of a zone's file has no name, but it is what the system uses when TZ is not set.
  if (!named && /^:?\/etc\/localtime$/.test(given)) {
    delete env.TZ;
    return undefined;
  }
  env.TZ = named ?? "UTC";
  if (named) return undefined;
  return `TZ="${given}" is not a time zone that toldyou knows, so days are counted in UTC.\nSet TZ to a name such as Europe/Berlin.`;
}
