-- A shop's database: loading, indexing, reports and updates.

.import --csv vendors.csv registry
CREATE TABLE words(word TEXT);
.import words.txt words

CREATE TABLE vendors(id INTEGER PRIMARY KEY, name TEXT UNIQUE, address TEXT);
INSERT OR IGNORE INTO vendors(name, address)
  SELECT trim("Organization Name"), "Organization Address" FROM registry;
CREATE TABLE products(id INTEGER PRIMARY KEY, name TEXT NOT NULL, vendor INTEGER,
                      price REAL CHECK (price > 0), sold INTEGER DEFAULT 0);
INSERT INTO products(name, vendor, price)
  SELECT word, 1 + rowid * 7919 % 4000, 0.5 + rowid * 31 % 997 / 4.0 FROM words;
CREATE INDEX products_by_name ON products(name COLLATE NOCASE);
CREATE INDEX products_by_vendor ON products(vendor, price);

CREATE TABLE orders(id INTEGER PRIMARY KEY, product INTEGER, quantity INTEGER, day TEXT);
CREATE INDEX orders_by_product ON orders(product);
CREATE TRIGGER count_sales AFTER INSERT ON orders BEGIN
  UPDATE products SET sold = sold + new.quantity WHERE id = new.product;
END;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 45000)
INSERT INTO orders
  SELECT i, 1 + i * i % 25013, 1 + i % 7, date('2020-01-01', (i / 40) || ' days') FROM n;

SELECT v.name, count(*), round(sum(o.quantity * p.price), 2) AS revenue
  FROM orders o JOIN products p ON p.id = o.product JOIN vendors v ON v.id = p.vendor
  GROUP BY v.id ORDER BY revenue DESC, v.name LIMIT 20;
SELECT substr(day, 1, 7) AS month, count(DISTINCT product),
       sum(sum(quantity)) OVER (ORDER BY substr(day, 1, 7))
  FROM orders GROUP BY month;
SELECT count(*) FROM (SELECT rank() OVER (PARTITION BY vendor ORDER BY sold DESC) AS place
                      FROM products) WHERE place = 1;
SELECT count(*) FROM products p
  WHERE name LIKE '%ing%' AND NOT EXISTS (SELECT 1 FROM orders WHERE product = p.id);
SELECT upper(substr(name, 1, 2)), count(*), max(length(name)) FROM products
  WHERE price > (SELECT avg(price) FROM products) GROUP BY 1 HAVING count(*) > 100;
SELECT value ->> 'type', count(*), min(value ->> 'name')
  FROM json_each(CAST(readfile('languages.json') AS TEXT), '$."639-3"') GROUP BY 1;

BEGIN;
UPDATE products SET price = price * 0.9 WHERE sold = 0;
DELETE FROM orders WHERE quantity = 3 OR day < '2020-03-01';
ROLLBACK;

-- Many small statements, each parsed and planned anew, as applications send them.
.once lookups.sql
SELECT printf('SELECT p.price, v.name FROM products p LEFT JOIN vendors v ON v.id = p.vendor
               WHERE p.name = %Q COLLATE NOCASE ORDER BY 1 LIMIT 3;
               UPDATE products SET sold = sold + 1 WHERE id = %d;', name, id)
  FROM products WHERE id % 10 = 0;
.read lookups.sql
PRAGMA integrity_check;
