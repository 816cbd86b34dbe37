"""A function's installed source, as the statements that a trace is made of."""

import ast
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from types import CodeType
from typing import Any

from byhand.lazy import lazy

Function = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Statement:
    """A simple statement, or the head of a compound one. Lines are numbered as in the file."""

    lines: range
    reads: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()  # by assignment, whole or in part
    parts: frozenset[str] = frozenset()  # the attributes that it reads, as "name.part"
    calls_on: tuple[str, ...] = ()  # the names whose methods it calls, which may change them
    yields: bool = False
    loop: int | None = None  # the first line of the innermost loop around it
    is_loop: bool = False
    is_def: bool = False  # it sets its parameters when the function is called, and not when its line is run


@dataclass(frozen=True, eq=False)
class Source:
    function: Function
    code: CodeType
    text: dict[int, str]  # by line
    tree: ast.FunctionDef
    statements: dict[int, Statement]  # by each of their lines

    @property
    def head(self) -> Statement:
        return self.statements[self.tree.lineno]

    @lazy
    def parts(self) -> frozenset[str]:
        return frozenset().union(*(statement.parts for statement in self.statements.values()))


@cache
def source_of(function: Function) -> Source:
    """For a function at the top level of its module."""
    lines, first = inspect.getsourcelines(function)
    tree = ast.increment_lineno(ast.parse("".join(lines)), first - 1).body[0]
    assert isinstance(tree, ast.FunctionDef)
    text = {number: line.rstrip() for number, line in enumerate(lines, first)}
    statements = {line: one for one in _statements(tree, None) for line in one.lines}
    return Source(function, inspect.unwrap(function).__code__, text, tree, statements)


def parameters(function: ast.FunctionDef) -> tuple[str, ...]:
    return tuple(one.arg for one in (*function.args.args, *function.args.kwonlyargs))


def _statements(node: ast.stmt | ast.ExceptHandler, loop: int | None) -> Iterator[Statement]:
    children = list(ast.iter_child_nodes(node))
    inner = [child for child in children if isinstance(child, ast.stmt | ast.ExceptHandler)]
    own = [part for child in children if child not in inner for part in ast.walk(child)]
    last = inner[0].lineno - 1 if isinstance(node, ast.FunctionDef) else node.lineno
    lines = range(node.lineno, max([last, *(getattr(part, "end_lineno", 0) for part in own)]) + 1)
    is_loop = isinstance(node, ast.For | ast.While)
    if isinstance(node, ast.FunctionDef):
        yield Statement(lines, sets=parameters(node), is_def=True)
    else:
        stored = [part for part in own if isinstance(getattr(part, "ctx", None), ast.Store)]
        sets = _names(stored)
        loaded = _names([part for part in own if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load)])
        reads = (*sets, *loaded) if isinstance(node, ast.AugAssign) else loaded
        methods: list[ast.AST] = [part.func for part in own if isinstance(part, ast.Call)]
        calls_on = _names([method for method in methods if isinstance(method, ast.Attribute)])
        yields = any(isinstance(part, ast.Yield | ast.YieldFrom) for part in own)
        parts = frozenset(ast.unparse(part) for part in own if isinstance(part, ast.Attribute) and part not in methods)
        yield Statement(lines, reads, sets, parts, calls_on, yields, loop, is_loop)
    for child in inner:
        yield from _statements(child, node.lineno if is_loop else loop)


def _names(parts: list[ast.AST]) -> tuple[str, ...]:
    """The name that each begins with, as `w` does `w[j]`, in the order of the text."""
    found = []
    for part in parts:
        while isinstance(part, ast.Attribute | ast.Subscript):
            part = part.value
        if isinstance(part, ast.Name):
            found.append(part)
    return tuple(dict.fromkeys(name.id for name in sorted(found, key=lambda name: (name.lineno, name.col_offset))))
