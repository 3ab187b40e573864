-- A shop with all that a copy carries, for MySQL and MariaDB. $s is its database.
CREATE TABLE $s.customers (
  id SMALLINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
  email VARCHAR(80) NOT NULL COMMENT 'Where it''s sent, C:\\mail',
  name VARCHAR(40) NOT NULL DEFAULT 'O''Neil \\ é?',
  tier ENUM('basic', 'gold', 'it''s') NOT NULL DEFAULT 'basic',
  perks SET('fast', 'gift', 'a+b') NOT NULL DEFAULT '',
  age TINYINT UNSIGNED,
  since YEAR,
  is_active BIT(1) NOT NULL DEFAULT b'1',
  token VARBINARY(4) DEFAULT 'ab',
  notes TEXT,
  referrer SMALLINT UNSIGNED,
  created DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
  changed TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP,
  UNIQUE KEY one_email (email),
  KEY by_name (name(10), created DESC),
  FULLTEXT KEY by_notes (notes),
  CONSTRAINT customers_referrer FOREIGN KEY (referrer) REFERENCES $s.customers (id) ON DELETE SET NULL,
  CONSTRAINT has_at CHECK (email LIKE '%@%' AND CHAR_LENGTH(email) > 3)
) AUTO_INCREMENT = 50 COMMENT 'People who buy';
CREATE TABLE $s.products (
  code VARCHAR(12) NOT NULL PRIMARY KEY,
  title VARCHAR(60) NOT NULL,
  price DECIMAL(8, 2) NOT NULL DEFAULT 9.90,
  stock MEDIUMINT NOT NULL DEFAULT -1,
  url TEXT,
  released DATE NOT NULL DEFAULT '2020-02-29',
  UNIQUE KEY one_url (url(20)),
  KEY by_name (title),
  CONSTRAINT sane_price CHECK (price BETWEEN 0.01 AND 9999),
  CONSTRAINT named CHECK (title <> '' AND title NOT IN ('none', 'n/a'))
);
CREATE TABLE $s.orders (
  id BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
  customer SMALLINT UNSIGNED NOT NULL,
  placed DATE NOT NULL DEFAULT (CURRENT_DATE),
  shipped DATE,
  CONSTRAINT orders_customer FOREIGN KEY (customer) REFERENCES $s.customers (id) ON UPDATE CASCADE,
  CONSTRAINT in_order CHECK (shipped IS NULL OR shipped >= placed)
);
CREATE TABLE $s.items (
  order_id BIGINT UNSIGNED NOT NULL,
  product VARCHAR(12) NOT NULL,
  quantity INT NOT NULL DEFAULT 1,
  price DECIMAL(8, 2) NOT NULL,
  total DECIMAL(14, 2) GENERATED ALWAYS AS (quantity * price) STORED,
  third DECIMAL(14, 4) GENERATED ALWAYS AS (price / 3) VIRTUAL,
  PRIMARY KEY (order_id, product),
  CONSTRAINT items_order FOREIGN KEY (order_id) REFERENCES $s.orders (id) ON DELETE CASCADE,
  CONSTRAINT items_product FOREIGN KEY (product) REFERENCES $s.products (code),
  CONSTRAINT not_none CHECK (quantity > 0)
);
CREATE VIEW $s.big_orders AS SELECT order_id FROM $s.items WHERE total > 100;
CREATE TRIGGER $s.trim_name BEFORE INSERT ON $s.customers FOR EACH ROW SET NEW.name = TRIM(NEW.name);
CREATE PROCEDURE $s.restock() UPDATE $s.products SET stock = 10;
