package dev.isochron.cli.explore;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.dataset.explore.Exports;
import dev.isochron.dataset.folder.LocalFolder;
import dev.isochron.dataset.store.FileSetContents;
import dev.isochron.dataset.store.ManifestLog;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** The time-partitioned file sets and the tables of the embedded CDAP. */
final class EmbeddedDatasets implements Datasets {
  private static final Pattern FILE_SET = Pattern.compile("(?i)(.*\\.)?timePartitionedFileSet");
  private static final Pattern TABLE = Pattern.compile("(?i)(.*\\.)?table");

  private final Explorer.CdapStarter starter;
  private final SortedMap<String, JsonNode> specifications = new TreeMap<>();
  @Nullable private CdapClient cdap;

  EmbeddedDatasets(Explorer.CdapStarter starter) {
    this.starter = starter;
  }

  /** Starts CDAP lazily, so that an invalid query is refused at once. */
  private CdapClient cdap() throws IOException {
    if (cdap == null) {
      cdap = starter.start();
      for (JsonNode dataset :
          cdap.get(CdapClient.NAMESPACE + "data/datasets").orFail("list the datasets").json()) {
        if (is(FILE_SET, dataset) || is(TABLE, dataset)) {
          specifications.put(dataset.path("name").asText(), dataset);
        }
      }
    }
    return cdap;
  }

  private static boolean is(Pattern type, @Nullable JsonNode dataset) {
    return dataset != null && type.matcher(dataset.path("type").asText()).matches();
  }

  @Override
  public SortedSet<String> names() throws IOException {
    cdap();
    return new TreeSet<>(specifications.keySet());
  }

  @Override
  public List<QueryableDataset> open(List<String> names, Path folder) throws IOException {
    if (!names.isEmpty()) {
      new ExploreProgram(cdap()).export(names, folder);
    }
    List<QueryableDataset> datasets = new ArrayList<>();
    for (String name : names) {
      Path export = Exports.fileOf(folder, datasets.size());
      datasets.add(
          is(TABLE, specifications.get(name)) ? table(name, export) : fileSet(name, export));
    }
    return datasets;
  }

  @Override
  public List<QueryableDataset> overview(Path folder) throws IOException {
    Map<Boolean, List<String>> byIsTable =
        names().stream()
            .collect(Collectors.partitioningBy(name -> is(TABLE, specifications.get(name))));
    List<QueryableDataset> datasets = open(byIsTable.getOrDefault(false, List.of()), folder);
    for (String name : byIsTable.getOrDefault(true, List.of())) {
      datasets.add(table(name, folder.resolve("unread")));
    }
    datasets.sort(Comparator.comparing(QueryableDataset::name));
    return datasets;
  }

  private TableDataset table(String name, Path export) {
    JsonNode properties = Objects.requireNonNull(specifications.get(name)).path("properties");
    return new TableDataset(
        name,
        properties.path("schema").asText(""),
        properties.path("schema.row.field").asText(""),
        export);
  }

  private static FileSetDataset fileSet(String name, Path export) throws IOException {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(export)))) {
      SortedMap<String, String> foreign = new TreeMap<>();
      Path folder = Exports.readFileSet(in, foreign);
      FileSetContents contents = new ManifestLog(new LocalFolder(folder)).read();
      return new FileSetDataset(name, folder, contents, contents.partitions(), foreign);
    }
  }
}
