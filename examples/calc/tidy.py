"""Prints each formula of a file tidily, with its value, and checks that tidying keeps that."""
import sys

sys.dont_write_bytecode = True
from calc import read, show, value

with open(sys.argv[1], encoding="latin-1") as file:
    for formula in [read(line) for line in file if line.strip()]:
        if value(read(show(formula))) != value(formula):
            sys.exit("tidying has changed a value")
        print(show(formula), "=", value(formula))
