package dev.isochron.schema.file;

/** Which program's rules a text file follows. */
public enum Style {
  /** As people save files: with titles, blank rows and repeated headers. */
  SPREADSHEET,

  /** CSV in which every line is a row. */
  RFC4180,

  /** The text format of COPY. */
  POSTGRESQL,

  /** The output of mysql --batch, or of SELECT INTO OUTFILE. */
  MYSQL,

  /** The character format of SQL Server's bcp. */
  BCP;

  /** The other styles are databases' own, with tabs between cells and a decimal point. */
  public boolean isCsv() {
    return this == SPREADSHEET || this == RFC4180;
  }

  public boolean hasEscapes() {
    return this == POSTGRESQL || this == MYSQL;
  }
}
