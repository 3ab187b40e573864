package dev.isochron.database.stage.action;

import dev.isochron.database.catalog.TableAlteration;
import dev.isochron.database.catalog.TableBuilder;
import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.stage.sink.SinkConfig;
import dev.isochron.database.table.NoSuchTableException;
import dev.isochron.database.table.TableExistsException;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.support.properties.SavedSchema;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.values.Field;
import dev.isochron.values.PartitionExpression;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a {@link ManageTableAction} was asked to do. Carrying it out a second time changes nothing.
 */
final class ManageTableRequest {
  private static final Logger LOG = LoggerFactory.getLogger(ManageTableRequest.class);

  private enum Operation {
    CREATE,
    ALTER,
    DROP
  }

  private final Operation operation;
  @Nullable private final String schema;
  private final String table;
  private final List<Field> fields;
  private final List<String> key;
  private final List<PartitionExpression> partitioning;
  private final List<String> sortOrder;
  private final Map<String, String> tableProperties;
  private final Map<String, String> renamed;
  private final List<String> dropped;

  ManageTableRequest(StageProperties properties) {
    properties.required(PropertyNames.OPERATION);
    Optional<Operation> chosen = properties.choice(PropertyNames.OPERATION, Operation.class);
    operation = chosen.orElse(Operation.CREATE);
    schema = properties.text(PropertyNames.DB_SCHEMA_NAME).orElse(null);
    table = properties.required(PropertyNames.TABLE_NAME).orElse("");
    fields = fieldsIn(properties);
    key = properties.list(PropertyNames.PRIMARY_KEY);
    partitioning = SinkConfig.partitioning(properties);
    sortOrder = properties.list(PropertyNames.SORT_BY);
    tableProperties = properties.pairs(PropertyNames.TABLE_PROPERTIES);
    renamed = properties.pairs(PropertyNames.RENAME_COLUMNS);
    dropped = properties.list(PropertyNames.DROP_COLUMNS);
    chosen.ifPresent(known -> checkUse(known, properties));
  }

  private static List<Field> fieldsIn(StageProperties properties) {
    Optional<SavedSchema> saved = SavedSchema.of(properties);
    if (saved.isPresent() && !saved.get().ifComplete().isPresent()) {
      properties.reject(PropertyNames.SCHEMA, "has a field with no type", "Choose its type again.");
    }
    return saved
        .flatMap(SavedSchema::ifComplete)
        .map(SchemaTypes::fieldsOf)
        .orElse(Collections.emptyList());
  }

  /**
   * A property that the operation would ignore is a fault. A drop is exempt, since Studio may leave
   * others' values behind.
   */
  private static void checkUse(Operation operation, StageProperties properties) {
    if (operation == Operation.CREATE) {
      properties.required(PropertyNames.SCHEMA);
      refuse(properties, "alter", PropertyNames.RENAME_COLUMNS, PropertyNames.DROP_COLUMNS);
    } else if (operation == Operation.ALTER) {
      refuse(
          properties,
          "create",
          PropertyNames.PRIMARY_KEY,
          PropertyNames.PARTITION_BY,
          PropertyNames.SORT_BY,
          PropertyNames.TABLE_PROPERTIES);
      if (Stream.of(PropertyNames.SCHEMA, PropertyNames.RENAME_COLUMNS, PropertyNames.DROP_COLUMNS)
          .noneMatch(properties::isSet)) {
        properties.reject(
            PropertyNames.SCHEMA, "has no value", "Set it, renameColumns or dropColumns.");
      }
    }
  }

  private static void refuse(StageProperties properties, String onlyFor, String... names) {
    Stream.of(names)
        .filter(name -> properties.text(name).isPresent())
        .forEach(
            name -> properties.reject(name, "serves only the operation " + onlyFor, "Remove it."));
  }

  /** The statements, as far as they can be known: an earlier step may create the table to alter. */
  List<String> dryRun(TableCatalog catalog) {
    if (operation == Operation.CREATE) {
      return builder(catalog).sql();
    }
    return operation == Operation.ALTER && catalog.find(schema, table).isPresent()
        ? alteration(catalog).sql()
        : Collections.emptyList();
  }

  void execute(TableCatalog catalog) {
    if (operation == Operation.CREATE) {
      create(catalog);
    } else if (operation == Operation.ALTER) {
      alteration(catalog).commit();
    } else {
      drop(catalog);
    }
  }

  private void create(TableCatalog catalog) {
    TableBuilder builder = builder(catalog);
    try {
      builder.commit();
    } catch (TableExistsException e) {
      List<String> missing = builder.missingFrom(catalog.load(schema, table));
      if (!missing.isEmpty()) {
        throw new FaultException(
            e.faults().get(0).adding("It " + String.join("; it ", missing) + "."));
      }
      LOG.info("Table '{}' exists already, with what was asked for.", table);
    }
  }

  private void drop(TableCatalog catalog) {
    try {
      catalog.drop(schema, table).commit();
    } catch (NoSuchTableException e) {
      LOG.info("There is no table '{}' to drop.", table);
    }
  }

  private TableBuilder builder(TableCatalog catalog) {
    TableBuilder builder =
        catalog
            .create(schema, table)
            .columns(fields)
            .primaryKey(key)
            .partitionBy(partitioning)
            .sortBy(sortOrder);
    tableProperties.forEach(builder::property);
    return builder;
  }

  private TableAlteration alteration(TableCatalog catalog) {
    TableAlteration alteration = catalog.alter(schema, table).repeatable().conformTo(fields);
    renamed.forEach(alteration::renameColumn);
    dropped.forEach(alteration::dropColumn);
    return alteration;
  }
}
