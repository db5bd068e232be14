// node:sqlite, which tickloop leaves out.
import { withAbsent } from "./absent/exports.ts";

/** Numbers the names from `first` upwards, as SQLite does. */
function numbered(prefix: string, first: number, names: string): Record<string, number> {
  return Object.fromEntries(names.split(/\s+/).map((name, index) => [`${prefix}_${name}`, first + index]));
}

const ACTIONS = `COPY CREATE_INDEX CREATE_TABLE CREATE_TEMP_INDEX CREATE_TEMP_TABLE CREATE_TEMP_TRIGGER CREATE_TEMP_VIEW
  CREATE_TRIGGER CREATE_VIEW DELETE DROP_INDEX DROP_TABLE DROP_TEMP_INDEX DROP_TEMP_TABLE DROP_TEMP_TRIGGER
  DROP_TEMP_VIEW DROP_TRIGGER DROP_VIEW INSERT PRAGMA READ SELECT TRANSACTION UPDATE ATTACH DETACH ALTER_TABLE REINDEX
  ANALYZE CREATE_VTABLE DROP_VTABLE FUNCTION SAVEPOINT RECURSIVE`;

const constants = {
  ...numbered("SQLITE_CHANGESET", 0, "OMIT REPLACE ABORT"),
  ...numbered("SQLITE_CHANGESET", 1, "DATA NOTFOUND CONFLICT CONSTRAINT FOREIGN_KEY"),
  ...numbered("SQLITE", 0, "OK DENY IGNORE"),
  ...numbered("SQLITE", 0, ACTIONS),
};

export default withAbsent("sqlite", { constants });
