"""Counts the jumps from line to line, or runs a copy in a source's place. Python 2 only parses it.

The counts go straight into a mapped file, so a crash or a kill loses none.
"""
import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))
MOST_JUMPS = 1 << 21
MOST_COUNTED = 127


def paths(name):
    with open(os.path.join(HERE, name), "rb") as file:
        return [os.fsdecode(path) for path in file.read().split(b"\0")]


def trace(roots):
    import _thread
    import mmap

    stem = os.path.join(HERE, "%d-%s" % (os.getpid(), os.urandom(4).hex()))
    with open(stem + ".jumps", "w+b") as file:
        file.truncate(16 * MOST_JUMPS)
        table = memoryview(mmap.mmap(file.fileno(), 0)).cast("i")
    numbers, places, lock = {}, {}, _thread.RLock()

    def admit(name):
        path = os.path.realpath(name)
        wanted = path.startswith(roots) and not path.startswith(HERE) and not name.startswith("<")
        with lock:
            if wanted and name not in numbers:
                with open(stem + ".files", "ab") as names:
                    names.write(os.fsencode(path) + b"\0")
                numbers[name] = 1 + sum(map(bool, numbers.values()))
            return numbers.setdefault(name, 0)

    def add(jump):
        with lock:
            at = 4 * min(len(places), MOST_JUMPS - 1)
            if jump not in places:
                table[at], table[at + 1], table[at + 2] = jump
            return places.setdefault(jump, at + 3)

    def call(frame, event, argument):
        name = frame.f_code.co_filename
        number = numbers.get(name)
        if not (admit(name) if number is None else number):
            return None
        number, last = numbers[name], [0]

        def step(frame, event, argument):
            if event != "exception":
                line = (frame.f_lineno or 0) if event == "line" else 0
                jump = (number, last[0], line)
                at = places.get(jump) or add(jump)
                if table[at] < MOST_COUNTED:
                    table[at] += 1
                last[0] = line
            return step

        return step

    # Importing threading takes time, and would hide a module of that name in the program.
    def hook_threads(frame, event, argument):
        if frame.f_code.co_name == "start" and frame.f_globals.get("__name__") == "threading":
            frame.f_globals["settrace"](call)
        return call(frame, event, argument)

    sys.settrace(hook_threads)


def substitute(copy, *aliases):
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader
    usual = loader.get_code

    def compiled(path):
        with open(copy, "rb") as file:
            return compile(file.read(), path, "exec", dont_inherit=True)

    def get_code(self, name):
        return compiled(self.path) if os.path.realpath(self.path) in aliases else usual(self, name)

    # No loader reads the script that Python was started with.
    def run_script(frame, event, argument):
        if frame.f_globals.get("__name__") == "__main__":
            sys.settrace(None)
            path = frame.f_code.co_filename
            if os.path.realpath(path) in aliases:
                exec(compiled(path), frame.f_globals)
                sys.exit()

    loader.get_code = get_code
    sys.settrace(run_script)


def load_users_own():
    sys.path[:] = [path for path in sys.path if os.path.abspath(path) != HERE]
    this = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize
    except ImportError:
        sys.modules["sitecustomize"] = this
    return this


def start():
    if os.path.exists(os.path.join(HERE, "substitute")):
        substitute(*paths("substitute"))
    else:
        roots = tuple(paths("roots"))
        trace(roots)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=lambda: trace(roots))


KEPT_ALIVE = load_users_own()
if sys.version_info >= (3, 5):
    start()
