package dev.isochron.it.standins.tds;

import dev.isochron.it.servers.Backend;
import dev.isochron.it.servers.Evidence;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.Servers;
import dev.isochron.it.standins.LoopbackListener;
import dev.isochron.it.standins.ModelDatabase;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Stands in for SQL Server on the wire, so that the real driver can be used. It encodes and decodes
 * without the driver's help, and leaves the SQL to a {@link ModelDatabase}. A client's
 * workstationID picks the kind of account or server that it meets: limited, masked, replica or
 * babelfish.
 */
public final class TdsResponder {
  private static final int SQL_BATCH = 1;
  private static final int CALLS = 3;
  private static final int REPLY = 4;
  private static final int ATTENTION = 6;
  private static final int BULK = 7;
  private static final int LOGIN = 0x10;
  private static final int PRE_LOGIN = 0x12;
  private static final int HEADER_BYTES = 8;
  private static final int PACKET_BYTES = 4096;

  /** A table of options: version 16, and "encryption is not supported". */
  private static final byte[] PRE_LOGIN_REPLY = {
    0, 0, 11, 0, 6, 1, 0, 17, 0, 1, (byte) 0xFF, 16, 0, 0, 0, 0, 0, 2
  };

  private static final Map<String, Visit> VISITS = new ConcurrentHashMap<>();

  /** A session's login, and its SET and INSERT BULK statements so far. */
  public record Visit(TdsLogin login, List<String> settings) {}

  private TdsResponder() {}

  public static Backend start() throws IOException, SQLException {
    ModelDatabase model =
        new ModelDatabase(
            "MODE=MSSQLServer;DATABASE_TO_UPPER=FALSE;CASE_INSENSITIVE_IDENTIFIERS=TRUE",
            "dbo",
            new SqlServerModel(),
            "sqlserver");
    int port = LoopbackListener.start(client -> converse(client, model));
    return Backend.standIn(
        "SQL Server's driver against the tests' TDS responder",
        "jdbc:sqlserver://127.0.0.1:%d;databaseName=%s;encrypt=false"
            .formatted(port, Servers.DATABASE),
        Product.MSSQL.bundledDriverClass().orElseThrow(),
        model,
        type -> Evidence.DRIVER);
  }

  /** The last session whose client gave this workstationID. */
  public static Visit lastFrom(String workstation) {
    return VISITS.get(workstation);
  }

  private static void converse(Socket client, ModelDatabase model)
      throws IOException, SQLException {
    DataInputStream in = new DataInputStream(new BufferedInputStream(client.getInputStream()));
    OutputStream out = new BufferedOutputStream(client.getOutputStream());
    try (Connection tables = model.connect()) {
      TdsSession session = new TdsSession(model, tables);
      while (true) {
        TdsOutput request = new TdsOutput();
        int type = receive(in, request);
        TdsReply reply = new TdsReply();
        switch (type) {
          case PRE_LOGIN -> reply.bytes().bytes(PRE_LOGIN_REPLY);
          case LOGIN -> {
            TdsLogin login = TdsLogin.parse(request.toByteArray());
            VISITS.put(login.workstation(), new Visit(login, session.settings()));
            ModelDatabase.logIn(tables, login.workstation());
            logIn(login, reply);
          }
          case SQL_BATCH ->
              session.runBatch(
                  new TdsInput(request.toByteArray()).skipHeaders().restAsText(), reply);
          case CALLS -> session.runCalls(new TdsInput(request.toByteArray()).skipHeaders(), reply);
          case BULK ->
              session.runBulk(BulkMessage.read(new TdsInput(request.toByteArray())), reply);
          case ATTENTION -> reply.done(TdsReply.DONE, TdsReply.CANCELLED, 0, 0);
          default -> throw new IllegalArgumentException("A packet of type " + type);
        }
        send(out, reply.bytes().toByteArray());
      }
    }
  }

  private static void logIn(TdsLogin login, TdsReply reply) {

    if (!login.user().equals(Servers.USER) || !login.password().equals(Servers.PASSWORD)) {
      reply
          .error(18_456, "Login failed for user '" + login.user() + "'.")
          .done(TdsReply.DONE, TdsReply.FAILED, 0, 0);
    } else if (!List.of("", Servers.DATABASE).contains(login.database())) {
      reply
          .error(4060, "Cannot open database \"" + login.database() + "\".")
          .done(TdsReply.DONE, TdsReply.FAILED, 0, 0);
    } else {
      reply.loggedIn(PACKET_BYTES);
    }
  }

  /**
   * Gives the message's type. A packet has a type, a status, a big-endian length, and 4 more bytes.
   */
  private static int receive(DataInputStream in, TdsOutput message) throws IOException {
    while (true) {
      int type = in.readUnsignedByte();
      boolean isLast = (in.readUnsignedByte() & 1) != 0;
      int length = in.readUnsignedShort();
      in.readInt();
      message.bytes(in.readNBytes(length - HEADER_BYTES));
      if (isLast) {
        return type;
      }
    }
  }

  private static void send(OutputStream out, byte[] message) throws IOException {
    int room = PACKET_BYTES - HEADER_BYTES;
    for (int start = 0; start < message.length; start += room) {
      int length = Math.min(room, message.length - start);
      byte status = (byte) (start + length == message.length ? 1 : 0);
      out.write(
          ByteBuffer.allocate(HEADER_BYTES)
              .put((byte) REPLY)
              .put(status)
              .putShort((short) (length + HEADER_BYTES))
              .array());
      out.write(message, start, length);
    }
    out.flush();
  }
}
