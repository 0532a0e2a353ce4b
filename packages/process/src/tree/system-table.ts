import { procTable } from "./proc-table.ts";
import { psTable } from "./ps-table.ts";

/** Not for Windows, where a Job Object holds each tree. */
export const systemTable = process.platform === "linux" ? procTable : psTable;
