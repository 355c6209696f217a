# Prints the names of the modules, then facts about the interpreter, one a line. Python 2 runs it too.
import os, site, sys

modules = [name.split(".")[0] for path in sys.path if os.path.isdir(path) for name in os.listdir(path)]
print(" ".join(sorted(set(modules + list(sys.builtin_module_names)) - {"__pycache__"})))
version = [sys.version.split()[0], "PyPy" if "PyPy" in sys.version else "Python"]
folders = [getattr(sys, "base_prefix", sys.prefix), site.ENABLE_USER_SITE and site.USER_SITE or ""]
print("\n".join([sys.executable] + version + folders + sys.path))
