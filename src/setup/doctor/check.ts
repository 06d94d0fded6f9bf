/** One thing that `doctor` looked at. Anything but `ok` comes with what to do about it. */
export type Check = { area: string; message: string } & (
  | { status: "ok" }
  | { status: "warning" | "error"; remedy: string }
);

export const ok = (area: string, message: string): Check => ({ area, status: "ok", message });
export const warning = (area: string, message: string, remedy: string): Check => ({
  area,
  status: "warning",
  message,
  remedy,
});
export const error = (area: string, message: string, remedy: string): Check => ({
  area,
  status: "error",
  message,
  remedy,
});
