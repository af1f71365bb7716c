"""Jinja without its general ways of calling and escaping, which took half the time of rendering a page.

Templates mean the same, with these limits: `a.b` is only an attribute and `a["b"]` only a key, and either must exist;
no function marked with `jinja2.pass_context` can be called; a macro cannot use `varargs` or `kwargs`; and escaping is
always on.
"""

from collections.abc import Iterable, MutableMapping
from pathlib import Path
from typing import Any, TypeGuard

import jinja2.runtime
import markupsafe
from jinja2 import BytecodeCache, Environment, FileSystemBytecodeCache, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.utils import missing
from markupsafe import Markup

from claimgraph.runtime.cache import digest, is_caching

_new = str.__new__


def compiled_templates(name: str) -> BytecodeCache | None:
    """Where Jinja keeps them between runs. They are code, so it uses a private temporary folder, outside the base."""
    if not is_caching():
        return None
    # Jinja notices that a template has changed, but not that the way of compiling it has.
    recipe = digest(*(Path(__file__).with_name(file).read_bytes() for file in ("engine.py", "render.py")))
    return FileSystemBytecodeCache(pattern=f"claimgraph-{name}-{jinja2.__version__}-{recipe.hex()}-%s")


class Compiler(CodeGenerator):
    """Writes templates that call and read attributes directly, and use this module's `Macro` and `escape`."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        imported = (name for each in node.find_all(nodes.FromImport) for name in each.names)
        self._macros = {"caller", *imported, *(each.name for each in node.find_all(nodes.Macro))}
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import Macro, escape")

    def blockvisit(self, body: Iterable[nodes.Node], frame: Frame) -> None:
        """A block yields once, since each piece would pass through every template that it extends."""
        if not frame.block_frame or frame.buffer:
            super().blockvisit(body, frame)
            return
        self.buffer(frame)
        super().blockvisit(body, frame)
        self.writeline(f"yield concat({frame.buffer})")

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        # Output outside every macro and block may not be shown at all, which Jinja's own code sees to.
        if frame.require_output_check:
            super().visit_Output(node, frame)
            return
        self.writeline(f"{frame.buffer} += (" if frame.buffer else "yield concat((", node)
        for child in node.nodes:
            self.newline(child)
            self._write_html(child, frame)
            self.write(",")
        self.write(")" if frame.buffer else "))")

    def _write_html(self, node: nodes.Expr, frame: Frame) -> None:
        """What a template itself says is escaped here, once. A macro's result is HTML already."""
        if isinstance(node, nodes.TemplateData):
            self.write(repr(node.data))
        elif isinstance(node, nodes.Const):
            self.write(repr(str(escape(node.value))))
        elif isinstance(node, nodes.Concat):
            self.write("concat((")
            for part in node.nodes:
                self._write_html(part, frame)
                self.write(", ")
            self.write("))")
        elif isinstance(node, nodes.CondExpr):
            self.write("(")
            self._write_html(node.expr1, frame)
            self.write(" if ")
            self.visit(node.test, frame)
            self.write(" else ")
            self._write_html(node.expr2 or nodes.Const(""), frame)
            self.write(")")
        elif _is_plain(node) and isinstance(node.node, nodes.Name) and node.node.name in self._macros:
            self._write_call(node, frame, ".html(")
        else:
            self.write("escape(")
            self.visit(node, frame)
            self.write(")")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        self.write("(")
        self.visit(node.node, frame)
        self.write(f").{node.attr}")

    def visit_Getitem(self, node: nodes.Getitem, frame: Frame) -> None:
        self.visit(node.node, frame)
        self.write("[")
        self.visit(node.arg, frame)
        self.write("]")

    def visit_CondExpr(self, node: nodes.CondExpr, frame: Frame) -> None:
        # This is quicker than the undefined value that a missing `else` gives.
        node.expr2 = node.expr2 or nodes.Const("")
        super().visit_CondExpr(node, frame)

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if _is_plain(node):
            self._write_call(node, frame, ".html_around(caller, " if forward_caller else "(")
        else:
            super().visit_Call(node, frame, forward_caller=forward_caller)

    def _write_call(self, node: nodes.Call, frame: Frame, opening: str) -> None:
        self.visit(node.node, frame)
        self.write(opening)
        for argument in node.args:
            self.visit(argument, frame)
            self.write(", ")
        self.write(")")


def _is_plain(node: nodes.Expr) -> TypeGuard[nodes.Call]:
    """Whether it is a call whose arguments are all given in order."""
    return isinstance(node, nodes.Call) and not (node.kwargs or node.dyn_args or node.dyn_kwargs)


class QuickEnvironment(Environment):
    """An environment that uses `Compiler`. Its globals must be set before any template is loaded."""

    code_generator_class = Compiler

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict, since Jinja goes through them for every page and every import."""
        return {**self.globals, **(d or {})}


class Macro(jinja2.runtime.Macro):
    """A macro that skips matching arguments to names when it is given them in order."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.html = self._func  # gives its result unmarked, for output that needs no escaping
        self.html.__defaults__ = (missing,) * self.html.__code__.co_argcount

    def __call__(self, *args: Any, **kwargs: Any) -> str:
        return super().__call__(*args, **kwargs) if kwargs else _new(Markup, self.html(*args))

    def html_around(self, caller: "Macro", *args: Any) -> str:
        """For `{% call %}`."""
        return self.html(*args, *(missing,) * (self._argument_count - len(args)), caller)


def escape(value: object) -> str:
    """What `markupsafe.escape` gives, though not always marked as safe, since it goes straight into the output."""
    if type(value) is str:
        if "&" in value or "<" in value or ">" in value or '"' in value or "'" in value:
            return markupsafe.escape(value)
        return value
    if type(value) is int:
        return str(value)
    return value if type(value) is Markup else markupsafe.escape(value)
