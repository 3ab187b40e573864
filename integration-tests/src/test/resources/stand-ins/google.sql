-- The parts of INFORMATION_SCHEMA that Isochron reads, in the shape that Google documents.
CREATE SCHEMA google;

CREATE VIEW google.columns AS
SELECT CASE CURRENT_SCHEMA WHEN 'PUBLIC' THEN '' ELSE CURRENT_SCHEMA END AS table_schema,
  table_name, column_name, place AS ordinal_position,
  declaration AS data_type, declaration AS spanner_type, 'NO' AS is_hidden,
  CASE WHEN options LIKE '%NOT NULL%' THEN 'NO' ELSE 'YES' END AS is_nullable,
  CASE WHEN options LIKE ' AS %' THEN 'ALWAYS' ELSE 'NEVER' END AS is_generated,
  options LIKE '%PRIMARY KEY%' AS is_key
FROM model.columns;

CREATE VIEW google.tables AS
SELECT DISTINCT table_schema, table_name, 'BASE TABLE' AS table_type FROM google.columns;

CREATE VIEW google.key_column_usage AS
SELECT table_schema, table_name, 'key' AS constraint_name, column_name, 1 AS ordinal_position
FROM google.columns WHERE is_key;

CREATE VIEW google.table_constraints AS
SELECT table_schema, table_name, constraint_name, 'PRIMARY KEY' AS constraint_type
FROM google.key_column_usage;

CREATE ALIAS FORMAT_DATE FOR 'dev.isochron.it.standins.google.GoogleModel.formatDate';
CREATE ALIAS FORMAT_TIME FOR 'dev.isochron.it.standins.google.GoogleModel.formatTime';
CREATE ALIAS FORMAT_DATETIME FOR 'dev.isochron.it.standins.google.GoogleModel.formatDatetime';
CREATE ALIAS FORMAT_TIMESTAMP FOR 'dev.isochron.it.standins.google.GoogleModel.formatTimestamp';
CREATE ALIAS FROM_HEX FOR 'dev.isochron.it.standins.google.GoogleModel.fromHex';
CREATE ALIAS PARSE_JSON FOR 'dev.isochron.it.standins.google.GoogleModel.sameText';
