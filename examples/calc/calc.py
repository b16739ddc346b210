"""Reads formulas of integers, computes them, and writes them with few brackets."""
import re
import sys

LEVELS = {"<": 1, ">": 1, "+": 2, "-": 2, "*": 3, "/": 3, "%": 3}
UNARY = 4
FUNCTIONS = {"min": min, "max": max, "sum": sum}


def reject(why):
    print("not a formula: " + why, file=sys.stderr)
    sys.exit(2)


def expect(tokens, wanted):
    if tokens.pop() != wanted:
        reject("expected " + wanted)


def parse_call(tokens, name):
    expect(tokens, "(")
    arguments = [parse(tokens, 1)]
    while tokens[-1] == ",":
        tokens.pop()
        arguments.append(parse(tokens, 1))
    expect(tokens, ")")
    return ("call", name, arguments)


def parse_operand(tokens):
    token = tokens.pop()
    if token == "(":
        inner = parse(tokens, 1)
        expect(tokens, ")")
        return inner
    if token == "-":
        return ("negative", parse(tokens, UNARY))
    if token in FUNCTIONS:
        return parse_call(tokens, token)
    if re.fullmatch("0x[0-9a-f]+", token):
        return ("number", int(token[2:], 16))
    if re.fullmatch("[0-9]+k", token):
        return ("number", int(token[:-1]) * 1000)
    if re.fullmatch("[0-9]+", token):
        return ("number", int(token))
    reject("expected a number")


def parse(tokens, lowest):
    left = parse_operand(tokens)
    while LEVELS.get(tokens[-1], 0) >= lowest:
        operator = tokens.pop()
        right = parse(tokens, LEVELS[operator] + 1)
        left = ("binary", operator, left, right)
    return left


def read(line):
    tokens = ["the end"] + re.findall(r"\w+|\S", line)[::-1]
    tree = parse(tokens, 1)
    expect(tokens, "the end")
    return tree


def divide(left, right):
    if right == 0:
        return 0
    quotient = abs(left) // abs(right)
    if (left < 0) != (right < 0):
        return -quotient
    return quotient


def apply(operator, left, right):
    if operator == "+":
        return left + right
    if operator == "-":
        return left - right
    if operator == "*":
        return left * right
    if operator == "/":
        return divide(left, right)
    if operator == "%":
        return left - right * divide(left, right)
    if operator == "<":
        return int(left < right)
    return int(left > right)


def value(tree):
    if tree[0] == "number":
        return tree[1]
    if tree[0] == "negative":
        return -value(tree[1])
    if tree[0] == "call":
        return FUNCTIONS[tree[1]]([value(argument) for argument in tree[2]])
    return apply(tree[1], value(tree[2]), value(tree[3]))


def needs_brackets(tree, level, on_the_right):
    if tree[0] != "binary":
        return False
    if LEVELS[tree[1]] != level:
        return LEVELS[tree[1]] < level
    if on_the_right:
        return tree[1] != "+"
    return False


def show_operand(tree, level, on_the_right):
    if needs_brackets(tree, level, on_the_right):
        return "(" + show(tree) + ")"
    return show(tree)


def show(tree):
    if tree[0] == "number":
        if tree[1] >= 1000 and tree[1] % 1000 == 0:
            return str(tree[1] // 1000) + "k"
        return str(tree[1])
    if tree[0] == "negative":
        return "-" + show_operand(tree[1], UNARY, True)
    if tree[0] == "call":
        return tree[1] + "(" + ", ".join(map(show, tree[2])) + ")"
    level = LEVELS[tree[1]]
    left = show_operand(tree[2], level, False)
    right = show_operand(tree[3], level, True)
    return left + " " + tree[1] + " " + right
