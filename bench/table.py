#!/usr/bin/env -S python3 -IS
"""A table of 30 columns with one bad price, in the forms in which tables are saved, for bin/bench.

    table.py forms              lists the forms
    table.py write FORM ROWS    writes the table, and prints its name
    table.py fails FORM FILE    exits 0 if a strict loader reads it, and meets the price "n/a"
"""
import csv
import json
import sqlite3
import sys

NAMES = [f"field{i}" for i in range(17)] + ["price"] + [f"field{i}" for i in range(18, 30)]
PRICE = NAMES.index("price")
DELIMITED = {
    "commas": {},
    "semicolons": {"delimiter": ";"},
    "tabs": {"delimiter": "\t"},
    "quotes": {"quoting": csv.QUOTE_ALL},
    "line-breaks": {},
    "crlf": {"lineterminator": "\r\n"},
    "byte-order-mark": {},
    "title": {},
    "empty-rows": {},
}
FILES = {"tabs": "table.tsv", "json-lines": "table.jsonl", "json": "table.json", "sql": "table.sql"}


def rows(form, count):
    usual = [[str((row * 37 + column * 101) % 997) for column in range(30)] for row in range(997)]
    if form == "line-breaks":
        usual = [[*row[:3], 'two\nlines, "quoted"', *row[4:]] for row in usual]
    for number in range(count):
        row = [str(number), *usual[number % 997][1:]]
        if number == count * 618 // 1000:
            row[PRICE] = "n/a"
        yield row
        if form == "empty-rows" and number % 50 == 0:
            yield [""] * 30 if number % 100 else []


def write(form, count):
    name = FILES.get(form, "table.csv")
    with open(name, "w", newline="", encoding="utf-8-sig" if form == "byte-order-mark" else "utf-8") as out:
        objects = (json.dumps(dict(zip(NAMES, row))) for row in rows(form, count))
        if form == "json-lines":
            out.writelines(line + "\n" for line in objects)
        elif form == "json":
            out.write("[\n" + ",\n".join(objects) + "\n]\n")
        elif form == "sql":
            out.write(f"CREATE TABLE sales({', '.join(NAMES)});\n")
            out.writelines(f"INSERT INTO sales VALUES{tuple(row)};\n" for row in rows(form, count))
        else:
            writer = csv.writer(out, **{"lineterminator": "\n", **DELIMITED[form]})
            writer.writerows([["Sales of the year"], []] if form == "title" else [])
            writer.writerow(NAMES)
            writer.writerows(rows(form, count))
    print(name)


def prices(form, source):
    if form == "sql":
        database = sqlite3.connect(":memory:")
        database.executescript(source.read())
        yield from (price for price, in database.execute("SELECT price FROM sales"))
    elif form in DELIMITED:
        lines = filter(any, csv.reader(source, strict=True, delimiter=DELIMITED[form].get("delimiter", ",")))
        header = next(line for line in lines if form != "title" or "price" in line)
        yield from (dict(zip(header, line, strict=True))["price"] for line in lines)
    else:
        yield from (row["price"] for row in (json.load(source) if form == "json" else map(json.loads, source)))


if sys.argv[1] == "forms":
    print(*DELIMITED, "json-lines", "json", "sql")
elif sys.argv[1] == "write":
    write(sys.argv[2], int(sys.argv[3]))
else:
    with open(sys.argv[3], newline="", encoding="utf-8-sig") as file:
        sys.exit("n/a" not in list(prices(sys.argv[2], file)))
