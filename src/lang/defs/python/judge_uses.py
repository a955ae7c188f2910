"""Lists the outside names that some sources use, by Python's own rules of scope. It runs none of their code."""

from __future__ import annotations

import ast
import builtins
import importlib
import os
import sys
from collections.abc import Iterator

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
SCOPES = (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)
LIBRARY: frozenset[str] = getattr(sys, "stdlib_module_names", frozenset())
BUILT_IN_TYPES = (list, dict, set, frozenset, str, bytes, tuple, int, float)


def parse(path: str) -> ast.Module:
    """The compiler has already had its say about a syntax error."""
    try:
        with open(path, encoding="utf-8") as source:
            return ast.parse(source.read())
    except (OSError, SyntaxError, ValueError):
        return ast.parse("")


def heading(node: ast.AST) -> list[ast.AST]:
    """The parts of a function or a class that are evaluated outside it."""
    arguments = getattr(node, "args", None)
    defaults = [*arguments.defaults, *arguments.kw_defaults] if isinstance(arguments, ast.arguments) else []
    return [it for it in (*defaults, *getattr(node, "decorator_list", []), *getattr(node, "bases", [])) if it]


def in_scope(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a scope, with those that open an inner one but nothing inside them."""
    waiting, outside = list(ast.iter_child_nodes(scope)), set(map(id, heading(scope)))
    while waiting:
        node = waiting.pop()
        if id(node) not in outside:
            yield node
            waiting.extend(heading(node) if isinstance(node, SCOPES) else ast.iter_child_nodes(node))


def targets(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, (ast.AnnAssign, ast.NamedExpr)):
        return [node.target]
    return list(node.targets) if isinstance(node, ast.Assign) else []


def has(module: str, name: str) -> bool:
    try:
        loaded = importlib.import_module(module)
    except ImportError:
        return False
    return name in getattr(loaded, "__all__", dir(loaded))


class Scope:
    def __init__(self, node: ast.AST, outer: Scope | None) -> None:
        self.node, self.outer = node, outer
        # For each name, what it is imported as, and the end of the statement that first gives it a value of its own.
        self.imported: dict[str, list[str]] = {}
        self.bound: dict[str, tuple[int, int]] = {}
        self.starred: list[str] = []
        nodes = list(in_scope(node))
        ends = {id(target): it for it in nodes for target in targets(it)}
        for inner in nodes:
            self.add(inner, ends.get(id(inner), inner))
        # After `m = math`, the name stands for that module too.
        for inner in sorted(nodes, key=lambda it: getattr(it, "lineno", 0)):
            value = getattr(inner, "value", None)
            for target in targets(inner):
                if isinstance(target, ast.Name) and isinstance(value, ast.Name):
                    modules = self.imported.get(value.id) or (outer.imported.get(value.id) if outer else None)
                    if modules:
                        self.imported[target.id] = modules
        for inner in nodes:
            if isinstance(inner, (ast.Global, ast.Nonlocal)) and outer:
                for name in inner.names:
                    if self.bound.pop(name, None):
                        outer.bound.setdefault(name, (0, 0))

    def add(self, node: ast.AST, statement: ast.AST) -> None:
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.split(".")[0]
                self.imported.setdefault(alias.asname or top, []).append(alias.name if alias.asname else top)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            for alias in node.names:
                if alias.name == "*":
                    self.starred.append(module)
                self.imported.setdefault(alias.asname or alias.name, []).append(f"{module}.{alias.name}")
        elif not isinstance(getattr(node, "ctx", None), ast.Load) and not isinstance(node, (ast.alias, ast.keyword)):
            name = getattr(node, "id", None) or getattr(node, "name", None) or getattr(node, "arg", None)
            if isinstance(name, str):
                end = (getattr(statement, "end_lineno", 0), getattr(statement, "end_col_offset", 0))
                self.bound[name] = min(self.bound.get(name, end), end)

    def resolve(self, node: ast.Name, is_deferred: bool = False) -> list[str]:
        """What the name may stand for outside. Inside a function it is deferred: the module has run to its end."""
        is_function = isinstance(self.node, FUNCTIONS)
        if node.id in self.imported:
            return self.imported[node.id]
        if node.id in self.bound:
            runs_in_order = isinstance(self.node, (ast.Module, ast.ClassDef)) and not is_deferred
            if not runs_in_order or self.bound[node.id] <= (node.lineno, node.col_offset):
                return []
        outer = self.outer
        # A class's names are not seen from inside its methods.
        while outer and isinstance(outer.node, ast.ClassDef):
            outer = outer.outer
        if outer:
            return outer.resolve(node, is_deferred or is_function)
        return [f"?{node.id}"]


class Work:
    def __init__(self, paths: list[str], prelude: str) -> None:
        self.trees = {path: parse(path) for path in paths}
        self.prelude = Scope(parse(prelude), None)
        self.modules = {os.path.splitext(part)[0] for path in paths for part in path.split("/")}
        nodes = [node for tree in self.trees.values() for node in ast.walk(tree)]
        self.called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
        self.top_level = {name for tree in self.trees.values() for name in Scope(tree, None).bound}
        classes = [Scope(node, None) for node in nodes if isinstance(node, ast.ClassDef)]
        self.members = {name for scope in classes for name in scope.bound}
        self.members |= {it.attr for it in nodes if isinstance(it, ast.Attribute) and isinstance(it.ctx, ast.Store)}

    def is_own(self, name: str) -> bool:
        top = name.split(".")[0]
        return top == "" or (top in self.modules and top not in sys.builtin_module_names)

    def free(self, name: str, starred: list[str]) -> list[str]:
        """For a name that nothing in its file defines."""
        if name in self.top_level and any(map(self.is_own, starred)):
            return []
        found = [f"{it}.{name}" for it in starred + self.prelude.starred if not self.is_own(it) and has(it, name)]
        found += self.prelude.imported.get(name, [])
        return found + (["builtins"] if name == "__builtins__" else [f"builtins.{name}"] * hasattr(builtins, name))

    def names(self, node: ast.AST, scope: Scope, starred: list[str]) -> list[str]:
        """What an expression stands for outside, if it is only names and dots."""
        if isinstance(node, ast.Name):
            found = scope.resolve(node)
            return self.free(node.id, starred) if found == [f"?{node.id}"] else found
        if isinstance(node, ast.Attribute):
            return [f"{owner}.{node.attr}" for owner in self.names(node.value, scope, starred)]
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
            importers = {"builtins.__import__", "importlib.import_module", "importlib.__import__"}
            return [str(node.args[0].value)] * bool(importers & set(self.names(node.func, scope, starred)))
        return []

    def uses(self, node: ast.AST, scope: Scope, starred: list[str]) -> list[str]:
        if isinstance(node, ast.Import):
            return [alias.name for alias in node.names]
        if isinstance(node, ast.ImportFrom):
            return [f"{'.' * node.level}{node.module or ''}.{alias.name}" for alias in node.names]
        if isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
            return []
        found = self.names(node, scope, starred)
        if isinstance(node, ast.Attribute) and hasattr(builtins, node.attr) and id(node) not in self.called:
            # Such as `sys.float_info.max`.
            return [name for name in found if name.startswith("builtins.")]
        if isinstance(node, ast.Attribute) and not found and id(node) in self.called:
            # Nothing tells the object's type. A built-in's or a module's name means that one, and no method.
            if node.attr in self.members or hasattr(builtins, node.attr) or node.attr in LIBRARY:
                return []
            owners = [kind.__name__ for kind in BUILT_IN_TYPES if hasattr(kind, node.attr)]
            return [f"?{owner}.{node.attr}" for owner in owners or [""]]
        return found

    def lines(self) -> Iterator[str]:
        for path, tree in self.trees.items():
            waiting = [Scope(tree, None)]
            starred = waiting[0].starred
            # A type hint such as `list[int]` is no use of a list.
            hints = [getattr(node, key, None) for node in ast.walk(tree) for key in ("annotation", "returns")]
            skipped = {id(node) for hint in hints if hint for node in ast.walk(hint)}
            while waiting:
                scope = waiting.pop()
                for node in in_scope(scope.node):
                    if isinstance(node, SCOPES):
                        waiting.append(Scope(node, scope))
                    for name in [] if id(node) in skipped else self.uses(node, scope, starred):
                        if name.startswith("?") or not self.is_own(name):
                            yield f"{path}:{getattr(node, 'lineno', 1)}:{name}\n"


if __name__ == "__main__":
    sys.setrecursionlimit(20_000)
    with open(sys.argv[1], "w", encoding="utf-8") as out:
        out.writelines(Work(sys.argv[3:], sys.argv[2]).lines())
