#!/bin/sh
# Makes a repository whose nightly run is red: history.sh DIRECTORY
# It has 300 commits after the tag green, and 20 tests for pytest. Two commits break nine tests
# each, one test is flaky, and one has always failed.
set -eu
git init -q -b main "$1"
cd "$1"
export GIT_AUTHOR_NAME=example GIT_AUTHOR_EMAIL=example@example.org
export GIT_COMMITTER_NAME=example GIT_COMMITTER_EMAIL=example@example.org
commit() { git add -A && git -c commit.gpgsign=false commit -qm "$1"; }

# Replaces a line of a file.
edit() { sed "s|$2|$3|" "$1" >edited && mv edited "$1"; }

mkdir shop tests
printf '__pycache__\n.pytest_cache\n*.xml\n*.patch\n' >.gitignore
printf '[pytest]\npythonpath = .\n' >pytest.ini
cat >shop/prices.py <<'EOF'
"""Prices, in cents."""


def with_tax(cents):
    return cents * 120 // 100


# Revisions:
EOF
cat >shop/stock.py <<'EOF'
"""What is on the shelves."""


def can_ship(wanted, held):
    return wanted <= held


# Revisions:
EOF
cat >tests/test_prices.py <<'EOF'
import pytest
from shop.prices import with_tax


@pytest.mark.parametrize("euros", range(1, 10))
def test_tax(euros):
    assert with_tax(100 * euros) == 120 * euros


def test_rounding():
    assert with_tax(1) == 2
EOF
cat >tests/test_stock.py <<'EOF'
import random

import pytest
from shop.stock import can_ship


@pytest.mark.parametrize("held", range(1, 10))
def test_last_items(held):
    assert can_ship(held, held)


def test_courier():
    assert random.random() < 0.3
EOF
commit 'Open the shop'
git tag green

for n in $(seq 300); do
  case $n in
    87)
      edit shop/prices.py 'Prices, in cents' 'Prices in cents, with tax'
      edit shop/prices.py 'cents \* 120 // 100' 'cents + cents // 20'
      commit 'Simplify the tax'
      ;;
    211)
      edit shop/stock.py 'wanted <= held' 'held > wanted'
      commit 'Put the stock first'
      ;;
    *)
      set -- shop/prices.py shop/stock.py NEWS.md
      shift $((n % 3))
      echo "# $n" >>"$1"
      commit "Revise $1"
      ;;
  esac
done
