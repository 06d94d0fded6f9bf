export { shownError } from "../../shell/output.ts";
