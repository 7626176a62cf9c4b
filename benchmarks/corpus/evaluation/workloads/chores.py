"""What Python programs do: parse, compile, format, serialise and compute."""

import ast
import collections
import csv
import datetime
import difflib
import fractions
import heapq
import html.parser
import io
import json
import pickle
import pprint
import random
import re
import sys
import textwrap
import tokenize
from pathlib import Path


def read(name: str, size: int = -1) -> str:
    with open(Path(sys.argv[1], name), encoding="utf-8") as file:
        return file.read(size)


def edit_prose() -> None:
    text = read("text.txt", 800_000)
    print(collections.Counter(re.findall(r"[a-z']+", text.lower())).most_common(30))
    before = textwrap.wrap(text[:120_000], 60)
    after = [line.replace(" never ", " always ") for line in before]
    print(*difflib.unified_diff(before, after), sep="\n")


def convert_records() -> None:
    languages = json.loads(read("data.json"))["639-3"]
    languages = pickle.loads(pickle.dumps(languages))
    languages.sort(key=lambda each: (each["type"], each["name"].casefold()))
    print(ascii(json.dumps(languages[:5000], indent=1)))
    print(ascii(pprint.pformat(languages[:1500], width=50)))
    vendors = collections.defaultdict(set)
    for row in csv.DictReader(io.StringIO(read("data.csv", 1_200_000))):
        vendors[row["Organization Name"]].add(row["Assignment"])
    print(heapq.nlargest(10, map(len, vendors.values())))


def list_links() -> None:
    class Links(html.parser.HTMLParser):
        def handle_starttag(self, tag: str, attrs: list) -> None:
            if tag == "a":
                print(ascii(dict(attrs).get("href")))

    Links().feed(read("page.html"))


def analyse_code() -> None:
    source = Path(difflib.__file__).read_text(encoding="utf-8")
    print(sum(1 for _ in tokenize.generate_tokens(io.StringIO(source).readline)))
    rewritten = ast.unparse(ast.parse(source))
    print(len(compile(rewritten, "difflib", "exec").co_consts))


def keep_accounts() -> None:
    generator = random.Random(1)
    day, balance = datetime.date(2000, 1, 1), fractions.Fraction(0)
    for _ in range(10_000):
        day += datetime.timedelta(days=generator.randrange(3))
        balance += fractions.Fraction(generator.randint(-9000, 10000), 100)
        print(f"{day.isoformat()} {float(balance):>12,.2f}")


edit_prose()
convert_records()
list_links()
analyse_code()
keep_accounts()
