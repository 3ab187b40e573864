package dev.isochron.it.benchmark;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;

/**
 * Plain Spark, running each line of its input as SQL and answering with its rows. It calls Spark by
 * reflection, because Spark's libraries must stay off the tests' class path.
 */
public final class SparkShell {
  static final String DONE = "done";

  private SparkShell() {}

  public static void main(String[] args) throws Exception {
    PrintStream answers = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    Object builder =
        Class.forName("org.apache.spark.sql.SparkSession").getMethod("builder").invoke(null);
    Object session = builder.getClass().getMethod("getOrCreate").invoke(builder);
    Method sql = session.getClass().getMethod("sql", String.class);
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    try {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        Object result = sql.invoke(session, line);
        for (Object row : (Object[]) result.getClass().getMethod("collect").invoke(result)) {
          answers.println(row.getClass().getMethod("mkString", String.class).invoke(row, "|"));
        }
        answers.println(DONE);
      }
    } finally {
      session.getClass().getMethod("stop").invoke(session);
    }
  }
}
