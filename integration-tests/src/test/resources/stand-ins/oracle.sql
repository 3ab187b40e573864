-- The views of the data dictionary that Isochron reads, in the shape that Oracle documents.
CREATE TABLE nls_database_parameters AS
SELECT 'NLS_CHARACTERSET' AS parameter, CAST('AL32UTF8' AS VARCHAR) AS value;

CREATE TABLE all_synonyms (
  owner VARCHAR, synonym_name VARCHAR, table_owner VARCHAR, table_name VARCHAR, db_link VARCHAR);

CREATE VIEW all_tab_cols AS
SELECT 'TESTER' AS owner, table_name, column_name, place AS column_id, 'NO' AS hidden_column,
  CASE WHEN type_name = 'INTEGER' THEN 'NUMBER'
    WHEN type_name LIKE 'TIMESTAMP%' OR type_name LIKE 'INTERVAL%' THEN declaration
    ELSE type_name END AS data_type,
  CASE WHEN type_name = 'FLOAT' THEN COALESCE(size, 126)
    WHEN type_name = 'NUMBER' THEN size
    WHEN type_name LIKE 'INTERVAL%' THEN COALESCE(size, 2) END AS data_precision,
  CASE WHEN type_name LIKE 'TIMESTAMP%' THEN COALESCE(size, 6)
    WHEN type_name LIKE 'INTERVAL DAY%' THEN COALESCE(scale, 6)
    WHEN type_name = 'INTEGER' OR (type_name = 'NUMBER' AND size > 0) THEN COALESCE(scale, 0) END AS data_scale,
  size AS data_length, CASE WHEN type_name LIKE '%CHAR%' THEN size ELSE 0 END AS char_length,
  CASE WHEN type_name LIKE 'N%CHAR%' OR declaration LIKE '% CHAR)' THEN 'C'
    WHEN type_name LIKE '%CHAR%' THEN 'B' END AS char_used,
  CASE WHEN options LIKE '%NOT NULL%' OR options LIKE '%PRIMARY KEY%' THEN 'N' ELSE 'Y' END AS nullable,
  CASE WHEN options LIKE '%ALWAYS AS (%' OR type_name = 'XMLTYPE' THEN 'YES' ELSE 'NO' END AS virtual_column,
  CASE WHEN options LIKE '%ALWAYS AS (%' OR options LIKE '%DEFAULT%' THEN LENGTH(options) END AS default_length,
  CASE WHEN options LIKE '%AS IDENTITY%' THEN 'YES' ELSE 'NO' END AS identity_column
FROM model.columns;

CREATE VIEW all_cons_columns AS
SELECT 'TESTER' AS owner, table_name AS constraint_name, column_name, 1 AS position
FROM model.columns WHERE options LIKE '%PRIMARY KEY%';

CREATE VIEW all_constraints AS
SELECT owner, constraint_name, constraint_name AS table_name, 'P' AS constraint_type,
  NULL AS r_owner, NULL AS r_constraint_name, NULL AS delete_rule, 'ENABLED' AS status
FROM all_cons_columns
UNION ALL
SELECT 'TESTER', 'foreign', table_name, 'R', 'TESTER', parent, delete_rule, 'ENABLED' FROM model.foreign_keys;

CREATE VIEW all_tables AS SELECT table_schema AS owner, table_name FROM information_schema.tables;

CREATE VIEW all_objects AS
SELECT 'TESTER' AS owner, table_name AS object_name, 'TABLE' AS object_type, 'N' AS oracle_maintained
FROM model.columns WHERE place = 1;

CREATE ALIAS SYS_CONTEXT FOR 'dev.isochron.it.standins.oracle.OracleStandIn.currentSchema';
