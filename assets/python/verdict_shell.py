# IPython as a notebook's kernel sets it up, where there is no screen, network or home folder.
# Standard output holds only what the cells' own code prints, since tests compare it.
import builtins
import functools
import importlib
import logging
import os
import re
import subprocess
import sys
import warnings
from types import ModuleType
from typing import Any

from IPython.core import interactiveshell, page
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.profiledir import ProfileDir
from traitlets.config import Config

INSTALLS = re.compile(r"\b(pip[\d.]*|conda|mamba|apt|apt-get|uv)\b.* (install|add)\b")


class Results(DisplayHook):
    """Keeps the value of a cell's last expression, and prints nothing."""

    def __call__(self, result: Any = None) -> None:
        if result is not None and not self.shell.source.rstrip().endswith(";"):
            self.shell.result = self.shell.user_ns["_"] = result


class Displays(DisplayPublisher):
    def publish(self, *_: Any, **__: Any) -> None:
        pass

    clear_output = publish


class Shell(interactiveshell.InteractiveShell):
    source, line, path = "", 1, ""
    errors: "list[BaseException]" = []
    result: Any = None
    before_statement: Any = int
    after_statement: Any = None

    def run(self, source: str, path: str, line: int, scope: "dict[str, Any]", after: Any = None) -> Any:
        """Runs the cell that starts on this line, and gives its errors. With `after`, which hears of each top-level
        statement, an error ends only its statement."""
        names = ("source", "path", "line", "errors", "after_statement", "user_module", "user_ns")
        outer = [getattr(self, name) for name in names]
        errors: "list[BaseException]" = []
        for name, value in zip(names, (source, path, line, errors, after, Scope(scope), scope)):
            setattr(self, name, value)
        scope.setdefault("__builtins__", builtins)
        self.result = None
        try:
            self.run_cell(source)
        finally:
            # A cell may import another notebook. After the outermost, its functions still use magics.
            for name, value in zip(names, outer) if outer[0] else [("source", "")]:
                setattr(self, name, value)
            importlib.invalidate_caches()
        return errors

    async def run_code(self, code: Any, *args: Any, **keywords: Any) -> Any:
        try:
            self.before_statement()
        except BaseException as error:
            self.errors.append(error)
            return True
        has_failed = await super().run_code(code, *args, **keywords)
        if not self.after_statement:
            return has_failed
        self.after_statement(code)
        return False

    def showtraceback(self, *_: Any, **__: Any) -> None:
        self.errors.append(sys.exc_info()[1] or RuntimeError("the cell failed"))

    showsyntaxerror = showindentationerror = showtraceback

    def system(self, command: str) -> None:
        """An installer would take seconds to find that there is no network."""
        if INSTALLS.search(command):
            self.user_ns["_exit_code"] = 1
            return
        command = self.var_expand(command, depth=1)
        self.user_ns["_exit_code"] = subprocess.call(command, shell=True, stdin=subprocess.DEVNULL, stdout=2)

    def run_line_magic(self, name: str, line: str, _stack_depth: int = 1) -> Any:
        if name in ("pip", "conda", "mamba", "uv"):
            return self.system("pip install")
        return super().run_line_magic(name, once(name, line), _stack_depth + 1)

    def run_cell_magic(self, name: str, line: str, cell: str) -> Any:
        self.line += 1
        return super().run_cell_magic(name, once(name, line), cell)

    def enable_matplotlib(self, gui: Any = None) -> Any:
        return super().enable_matplotlib("inline")

    def skip(self, *_: Any, **__: Any) -> None:
        pass

    enable_gui = ask_exit = init_virtualenv = init_sys_modules = init_ipython_dir = skip


class Scope(ModuleType):
    """A module with these very names: IPython takes a cell's globals from a module."""

    def __init__(self, scope: "dict[str, Any]") -> None:
        self.scope = scope

    @property
    def __dict__(self) -> Any:  # type: ignore[override]
        return self.scope


def once(magic: str, line: str) -> str:
    """%timeit repeats a statement for seconds, which would count against the time limit."""
    return "-n1 -r1 " + re.sub(r"^(\s*-[nr] ?\d+)+", "", line) if magic == "timeit" else line


def start() -> Shell:
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    os.environ["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
    # Its complaints are about the sandbox, as that it has no folder for its settings.
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", "To exit: use")
    # It keeps nothing on disk, and starts no thread.
    interactiveshell.PickleShareDB = lambda _: {}
    config = Config({"HistoryManager": {"enabled": False, "hist_file": ":memory:"}})
    classes = {"displayhook_class": Results, "display_pub_class": Displays}
    shell = Shell.instance(config=config, profile_dir=ProfileDir(), **classes)
    # Nothing is drawn or laid out, as nobody sees it.
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    shell.set_hook("show_in_pager", Shell.skip)
    page.page = page.display_page = shell.skip
    for name, module in list(sys.modules.items()):
        if name.startswith(("IPython.core.magics.", "IPython.core.oinspect", "IPython.core.interactiveshell")):
            vars(module)["print"] = functools.partial(print, file=sys.__stderr__)
    # Code has the file and the line that it has in the listing.
    shell.compile.cache = lambda *_, **__: shell.path
    shell.input_transformers_post.append(lambda lines: ["\n"] * (shell.line - 1) + lines)
    vars(builtins)["get_ipython"] = shell.get_ipython
    return shell
