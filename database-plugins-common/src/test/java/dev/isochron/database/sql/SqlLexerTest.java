package dev.isochron.database.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SqlLexerTest {
  @Test
  void statementsEndOnlyAtSemicolonsInCode() {
    String sql = "SET a = 'x;''y'; ; SELECT \"b;\" /* ; */ FROM t; -- done; really";

    assertThat(SqlLexer.STANDARD.statements(sql))
        .containsExactly("SET a = 'x;''y'", "SELECT \"b;\" /* ; */ FROM t");
  }

  @Test
  void questionMarksInCodeAreEscapedOnce() {
    SqlLexer doubling = new SqlLexer(SqlLexer.STRING, SqlLexer.LINE_COMMENT, "??");

    assertThat(doubling.escapeQuestionMarks("a ? '?' AND b ?? c -- ?"))
        .isEqualTo("a ?? '?' AND b ?? c -- ?");
  }

  @Test
  void aHugeLiteralDoesNotOverflowTheStack() {
    String sql = "SELECT '" + "x''".repeat(200_000) + "' /*" + "*".repeat(200_000) + "*/";

    assertThat(SqlLexer.STANDARD.statements(sql + ";")).containsExactly(sql);
  }
}
