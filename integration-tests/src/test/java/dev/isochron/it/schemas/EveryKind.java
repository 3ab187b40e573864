package dev.isochron.it.schemas;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.TextFormat;
import dev.isochron.it.servers.Hive;
import dev.isochron.it.servers.Programs;
import dev.isochron.it.servers.SchemaRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A definition of each kind, with the kind for its id, and the real file or server behind it. */
public final class EveryKind {
  /** All but fixedShort have an id, a name and a timestamp. */
  public static final List<String> TYPED =
      List.of("delimited", "fixedFull", "avro", "hive", "registry", "protobuf");

  private static final String AVRO =
      """
      {"type": "record", "name": "Order", "fields": [
        {"name": "id", "type": "long"},
        {"name": "name", "type": ["null", "string"]},
        {"name": "created", "type": ["null", {"type": "long", "logicalType": "timestamp-micros"}]}]}
      """;
  private static final String PROTOBUF =
      """
      file {
        name: "order.proto" syntax: "proto3" dependency: "google/protobuf/timestamp.proto"
        message_type {
          name: "Order"
          field {name: "id" number: 1 type: TYPE_INT64}
          field {name: "name" number: 2 type: TYPE_STRING}
          field {name: "created" number: 7 type: TYPE_MESSAGE type_name: ".google.protobuf.Timestamp"}
        }
      }
      """;

  private static String definitions;

  private EveryKind() {}

  public static synchronized String definitions() throws Exception {
    if (definitions == null) {
      Path folder = Programs.scratch("schemas");
      Files.writeString(folder.resolve("order.avsc"), AVRO);
      Files.write(
          folder.resolve("order.desc"),
          TextFormat.parse(PROTOBUF, FileDescriptorSet.class).toByteArray());
      SchemaRegistry.get().register("orders-value", "AVRO", AVRO);
      Hive.get()
          .execute(
              "CREATE TABLE orders (id BIGINT, name VARCHAR(30), created TIMESTAMP) PARTITIONED BY (loaded DATE)");
      definitions =
          """
          schemas: [
            {id: delimited, kind: delimited, schema: [
              {name: id, type: long}, {name: name, type: string}, {name: created, type: timestamp}]}
            {id: fixedFull, kind: fixedFull, schema: [
              {name: id, type: long, width: 9}, {name: name, type: string, width: 20}
              {name: created, type: timestamp, width: 26}]}
            {id: fixedShort, kind: fixedShort, schema: ["id:9", "name:20", "created:26"]}
            {id: avro, kind: avro, schema: "%1$s/order.avsc"}
            {id: protobuf, kind: protobuf, schema: "%1$s/order.desc", message: Order}
            {id: registry, kind: registry, baseUrls: ["%2$s"], schemaSubject: orders-value}
            {id: hive, kind: hive, schema: default, table: orders, excludeColumns: [Loaded]
              jdbcUrl: "%3$s;user=ann;password=hive-hunter2"}
          ]
          """
              .formatted(folder, SchemaRegistry.get().url(), Hive.get().url());
    }
    return definitions;
  }
}
