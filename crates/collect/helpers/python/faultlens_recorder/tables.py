"""The tables of a file's functions, and the syntax that calls the hooks."""

from __future__ import annotations

from .scopes import Scope, analyse

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from typing import Any
else:
    import _ast as ast

# Stands for the module of hooks until the code is compiled.
PLACEHOLDER = "\0faultlens hooks\0"
LOAD = ast.Load()
LONGEST_TEXT = 80
# A function's number is its file's, and then so many bits for its place in the file.
PLACE_BITS = 20


def at(node: Any) -> dict[str, Any]:
    """A node's place in the source, for a new one."""
    return {
        "lineno": node.lineno,
        "col_offset": node.col_offset,
        "end_lineno": node.end_lineno,
        "end_col_offset": node.end_col_offset,
    }


def hook(name: str, node: Any, *arguments: Any) -> ast.Call:
    place = at(node)
    given = [it if isinstance(it, ast.expr) else ast.Constant(it, **place) for it in arguments]
    # Python moves a method's call to the line of its name.
    line = {**place, "end_lineno": node.lineno, "end_col_offset": node.col_offset}
    function = ast.Attribute(ast.Constant(PLACEHOLDER, **line), name, LOAD, **line)
    return ast.Call(function, given, [], **place)


def is_hook(node: ast.AST) -> bool:
    holder = getattr(getattr(node, "func", None), "value", None)
    return isinstance(holder, ast.Constant) and holder.value is PLACEHOLDER


def do(node: ast.expr) -> ast.stmt:
    return ast.Expr(node, **at(node))


class File:
    """A file while it is rewritten."""

    def __init__(self, module: ast.Module, text: str, source: int, is_test: bool) -> None:
        self.lines = text.encode(errors="replace").split(b"\n")
        self.source, self.is_test = source, is_test
        self.scopes = analyse(module)
        self.functions: dict[int, dict[str, Any]] = {}
        self.is_for_pytest = False

    def text_of(self, node: Any) -> str:
        line = self.lines[node.lineno - 1]
        is_whole = node.end_lineno == node.lineno
        part = line[node.col_offset : node.end_col_offset if is_whole else None]
        text: str = part[: 4 * LONGEST_TEXT].decode(errors="replace")
        is_whole = is_whole and len(text) <= LONGEST_TEXT
        return text if is_whole else text[:LONGEST_TEXT].rstrip() + "…"


class Table:
    """The statements and sites of one function, numbered from 0."""

    def __init__(self, file: File, node: Any, name: str, is_test: bool) -> None:
        self.file, self.name, self.is_test = file, name, is_test
        self.scope: Scope = file.scopes[node]
        self.number = (file.source << PLACE_BITS) + len(file.functions)
        self.statements: list[dict[str, Any]] = []
        self.sites: list[dict[str, Any]] = []
        self.current = 0
        self.record = file.functions[self.number] = {
            "source": file.source,
            "name": name,
            "test": is_test,
            "statements": self.statements,
            "sites": self.sites,
        }

    def statement(self, line: int, last_line: int | None, kind: str | None = None) -> int:
        self.current = len(self.statements)
        last_line = max(line, last_line or 0)
        self.statements.append({"line": line, "last_line": last_line, "kind": kind})
        return self.current

    def site(self, node: Any, kind: str, **fields: Any) -> int:
        text = fields.pop("text", None) or self.file.text_of(node)
        fields.update(statement=self.current, line=node.lineno, text=text, kind=kind)
        self.sites.append(fields)
        return len(self.sites) - 1

    def variable(self, name: str) -> dict[str, Any]:
        """The fields of a site that reads or writes this name."""
        owner = self.scope.owner(name)
        if not owner.outer:
            reach = "global"
        elif isinstance(owner.node, ast.ClassDef):
            reach = "member"
        else:
            reach = "shared" if name in owner.captured else "local"
        node: Any = owner.node
        suffix = "" if owner.host is owner else f"@{node.lineno}:{node.col_offset}"
        return {"variable": name + suffix, "scope": reach, "text": name}

    def through_cell(self, site: int, node: Any, value: ast.expr, is_base: bool = False) -> ast.expr:
        name = ast.Name(self.sites[site]["text"], LOAD, **at(node))
        nothing = ast.arguments([], [], None, [], [], None, [])
        return hook("shared", node, site, is_base, ast.Lambda(nothing, name, **at(node)), value)

    def write(self, node: Any, name: str, kind: str, **fields: Any) -> ast.expr:
        """Records a variable that has just been written."""
        site = self.site(node, kind, **{**self.variable(name), **fields})
        value = ast.Name(name, LOAD, **at(node))
        if self.sites[site]["scope"] == "shared":
            return self.through_cell(site, node, value)
        return hook("value", node, site, value)
