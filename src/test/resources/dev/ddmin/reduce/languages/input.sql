CREATE TABLE sales (id INTEGER PRIMARY KEY, region TEXT, amount REAL);
INSERT INTO sales (region, amount) VALUES ('north', 10.5), ('south', 7);
-- the large regions
SELECT region, sum(amount) AS total FROM sales WHERE amount > 0 GROUP BY region HAVING sum(amount) > 8 ORDER BY total;
DELETE FROM sales WHERE id = 1;
