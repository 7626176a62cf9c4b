-- A shop's database: loading, indexing, reports, and many small transactions.
-- In single-user mode a semicolon and an empty line end a command.
CREATE TABLE customers(id int PRIMARY KEY, name text NOT NULL, region int, profile jsonb);
CREATE TABLE products(id int PRIMARY KEY, name text UNIQUE, price numeric(8, 2), sold int);
CREATE TABLE orders(id serial PRIMARY KEY, customer int REFERENCES customers,
                    product int, quantity int CHECK (quantity > 0), day date);

INSERT INTO customers
  SELECT i, initcap(translate((i * 7919)::text, '0123456789', 'aeinorstlm')), i % 12,
         jsonb_build_object('age', 18 + i % 60, 'tags', jsonb_build_array(i % 5, 'new'))
  FROM generate_series(1, 2000) i;
INSERT INTO products
  SELECT i, 'item ' || to_hex(i * 40503), 0.5 + i * 31 % 997 / 4.0, 0
  FROM generate_series(1, 2000) i;
INSERT INTO orders(customer, product, quantity, day)
  SELECT 1 + i * 37 % 2000, 1 + i * i % 1999, 1 + i % 7, date '2020-01-01' + i / 10
  FROM generate_series(1, 12000) i;
CREATE INDEX ON orders(customer, day);
CREATE INDEX ON customers USING gin(profile);

ANALYZE customers, products, orders;

SELECT c.region, count(DISTINCT c.id), sum(o.quantity * p.price), round(avg(p.price), 2)
  FROM orders o JOIN customers c ON c.id = o.customer JOIN products p ON p.id = o.product
  GROUP BY ROLLUP (c.region) ORDER BY 1;

SELECT to_char(day, 'YYYY-MM'), sum(sum(quantity)) OVER (ORDER BY to_char(day, 'YYYY-MM'))
  FROM orders GROUP BY 1 ORDER BY 1;

SELECT profile ->> 'age', md5(string_agg(name, ',' ORDER BY name)) FROM customers c
  WHERE profile @> '{"tags": [2]}' AND name ~ '[aeo]{2}'
    AND EXISTS (SELECT FROM orders WHERE customer = c.id AND quantity > 5)
  GROUP BY 1 ORDER BY 1;

SELECT table_name, count(*) FROM information_schema.columns
  WHERE table_schema = 'public' GROUP BY 1 ORDER BY 1;

-- EXECUTE parses and plans each statement anew, as a server does for its clients.
DO $$
DECLARE
  spent numeric;
BEGIN
  FOR i IN 1..1700 LOOP
    EXECUTE format('SELECT sum(quantity * price) FROM orders o JOIN products p
                    ON p.id = o.product WHERE customer = %s', i) INTO spent;
    EXECUTE format('UPDATE products SET sold = sold + %s WHERE id = %s', round(spent), i);
    EXECUTE format('INSERT INTO orders(customer, product, quantity, day)
                    VALUES (%s, %s, 1, %L)', i, 2001 - i, '2022-01-01');
    DELETE FROM orders WHERE id = i * 5;
    COMMIT;
  END LOOP;
END $$;

SELECT sum(sold), (SELECT count(*) FROM orders) FROM products;
