-- What `layline tune` runs in the place of shop-sqlite.sql: a server's log.

CREATE TABLE users(id INTEGER PRIMARY KEY, name TEXT UNIQUE, country TEXT, joined TEXT);
CREATE TABLE visits(
  id INTEGER PRIMARY KEY, user REFERENCES users, path TEXT, status INT, millis REAL);
CREATE INDEX by_user ON visits(user, status);
CREATE TABLE totals(path TEXT PRIMARY KEY, hits INT) WITHOUT ROWID;
CREATE TRIGGER tally AFTER INSERT ON visits WHEN new.status = 200 BEGIN
  INSERT INTO totals VALUES(new.path, 1) ON CONFLICT DO UPDATE SET hits = hits + 1;
END;

INSERT INTO users
  SELECT value, printf('user%05d', value * 7919 % 100003), char(65 + value % 23, 65 + value % 7),
    date('2020-01-01', '+' || value % 900 || ' days')
  FROM generate_series(1, 8000);
INSERT INTO visits(user, path, status, millis)
  SELECT value * value % 8000 + 1, '/page/' || hex(value * 31 % 977),
    CASE WHEN value % 17 THEN 200 ELSE 404 END, value * 37 % 1000 / 7.0
  FROM generate_series(1, 40000);

SELECT country, count(*), round(avg(millis), 2) FROM visits JOIN users ON users.id = user
  GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 5;
SELECT name FROM users
  WHERE joined LIKE '2021-%' AND EXISTS(SELECT 1 FROM visits WHERE user = users.id AND status > 400)
  ORDER BY name LIMIT 5;
SELECT count(DISTINCT upper(path)), max(length(path)) FROM visits;
UPDATE visits SET millis = millis / 2 WHERE user IN (SELECT id FROM users WHERE country < 'G');
DELETE FROM visits WHERE id % 5 = 0;
SELECT * FROM totals ORDER BY hits DESC, path LIMIT 5;

.once lookups.sql
SELECT printf('SELECT name, count(*) FROM users u JOIN visits v ON v.user = u.id '
  || 'WHERE u.id = %d AND status <> 404; UPDATE users SET country = %Q WHERE name = %Q;',
  id, lower(country), name) FROM users LIMIT 2500;
.read lookups.sql
