"""Gives a Python program the counters of a traced build, and writes them out as a run ends.

It is imported twice: to build the program, and then by the program. The trace is the one that
trace/mod.rs reads.
"""

from __future__ import annotations

import ast
import atexit
import json
import os
import struct
from typing import TypeVar

Value = TypeVar("Value")

END_OF_TRACE = 0x6563617274
LARGEST = 2**63 - 1

blocks: list[int] = []
# For each comparison, the distance and the operands of its nearest miss.
near_misses: dict[int, tuple[int, int, int]] = {}
held: list[object] = [None]


def start(block_count: int) -> list[int]:
    blocks.extend([0] * block_count)
    atexit.register(write_trace, os.dup(1))
    return blocks


def left(value: Value) -> Value:
    held[0] = value
    return value


def right(value: Value, number: int) -> Value:
    own: object = value
    other = held[0]
    if type(own) is int and type(other) is int and own != other:
        distance = abs(own - other)
        is_nearer = number not in near_misses or distance < near_misses[number][0]
        if is_nearer and max(abs(own), abs(other)) <= LARGEST:
            near_misses[number] = (distance, other, own)
    return value


def write_trace(stdout: int) -> None:
    records = [(number, count, 0) for number, count in enumerate(blocks) if count]
    ending = (len(records), len(near_misses), END_OF_TRACE)
    records += [(number, one, other) for number, (_, one, other) in near_misses.items()]
    os.write(stdout, b"".join(struct.pack("3q", *record) for record in [*records, ending]))


class Instrumenter(ast.NodeTransformer):
    """Counts at the start of each body and after each branch, and watches each comparison."""

    def __init__(self) -> None:
        self.blocks: list[dict[str, object]] = []
        self.function = self.functions = self.comparisons = 0

    def counted(self, body: list[ast.stmt]) -> list[ast.stmt]:
        result: list[ast.stmt] = []
        lines: list[int] = []
        starts_block = True
        for statement in body:
            if starts_block:
                result += ast.parse(f"_paintfuzz_blocks[{len(self.blocks)}] += 1").body
                lines = []
                self.blocks.append(
                    {"function": self.function, "line": statement.lineno, "other_lines": lines}
                )
            lines.append(statement.lineno)
            result.append(statement)
            starts_block = isinstance(statement, (ast.If, ast.For, ast.While, ast.Try))
        return result

    def generic_visit(self, node: ast.AST) -> ast.AST:
        outer = self.function
        if isinstance(node, ast.FunctionDef):
            # A compiler such as Numba's would refuse the counters.
            if any("jit" in ast.dump(decorator) for decorator in node.decorator_list):
                return node
            self.functions += 1
            self.function = self.functions
        super().generic_visit(node)
        for name in ("body", "orelse"):
            body = getattr(node, name, None)
            if isinstance(body, list) and not isinstance(node, ast.ClassDef):
                setattr(node, name, self.counted(body))
        self.function = outer
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ops[0], (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)):
            number = ast.Constant(self.comparisons)
            node.left = call("_paintfuzz_left", node.left)
            node.comparators[0] = call("_paintfuzz_right", node.comparators[0], number)
            self.comparisons += 1
        return node


def call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def instrument(tree: ast.Module, folder: str) -> None:
    futures = [line for line in tree.body if getattr(line, "module", "") == "__future__"]
    tree.body = [line for line in tree.body if line not in futures]
    instrumenter = Instrumenter()
    instrumenter.visit(tree)
    prelude = ast.parse(
        f"from {__name__} import left as _paintfuzz_left, right as _paintfuzz_right\n"
        f"_paintfuzz_blocks = __import__({__name__!r}).start({len(instrumenter.blocks)})"
    )
    tree.body[:0] = futures + prelude.body
    ast.fix_missing_locations(tree)
    with open(os.path.join(folder, "blocks.json"), "w", encoding="utf-8") as file:
        json.dump(instrumenter.blocks, file)
