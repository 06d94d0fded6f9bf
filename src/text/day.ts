import { lightFormat } from "date-fns/lightFormat";

/** The person's local day of an ISO time. */
export function day(at: string): string {
  return lightFormat(new Date(at), "yyyy-MM-dd");
}

export function dayAndTime(at: string): string {
  return lightFormat(new Date(at), "yyyy-MM-dd HH:mm");
}
