#!/usr/bin/env python3
"""killed.py JUDGE [TIMES]: kill the judge at random moments while it writes and while it builds.

Afterwards each of the user's files must be whole, old or new, and the same command must still work.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

JUDGE = Path(sys.argv[1]).resolve()
TIMES = int(sys.argv[2]) if len(sys.argv) > 2 else 100
STATEMENT = min((Path(__file__).parent.parent / "fixtures/statements").glob("*.txt")).read_text()
CASES = "# mine\r\n" + '[[case]]\r\ninput = "..X.."\r\n' * 3000
ANSWERED = '[[case]]\ninput = "."\nexpected = 1\n' * 3000
SOURCE = '#include <stdio.h>\nint main(void) { puts("1"); }\n'

TRIALS = {
    "--bless": {f"cases/skip_stones/{n}.toml": CASES for n in range(3)},
    "add SkipStones ...": {"cases/skip_stones/added.toml": ANSWERED},
    "import statement.txt --lang cpp": {"statement.txt": STATEMENT, "judge.toml": "# mine\n"},
    "test -s a.c": {"a.c": SOURCE, "test/1.in": "", "test/1.ans": "1"},
}


def visible_files(root):
    files = (path for path in root.rglob("[!.]*") if path.is_file())
    return {path.relative_to(root): path.read_bytes() for path in files}


def try_killing(command, files, scratch):
    root, cache = scratch / "project", scratch / "cache"
    environment = {**os.environ, "XDG_CACHE_HOME": str(cache), "XDG_CONFIG_HOME": str(cache)}

    def lay_out():
        for folder in root, cache:
            shutil.rmtree(folder, ignore_errors=True)
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(text.encode())

    def start():
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen([JUDGE, *command.split()], cwd=root, env=environment, **quiet)

    lay_out()
    old, began = visible_files(root), time.monotonic()
    assert start().wait() == 0, command
    duration, new = time.monotonic() - began, visible_files(root)
    killed = 0
    for _ in range(TIMES):
        lay_out()
        judge = start()
        time.sleep(random.uniform(0, duration))
        judge.kill()
        killed += judge.wait() < 0
        now = visible_files(root)
        for name in {*old, *now}:
            assert now.get(name) in (old.get(name), new.get(name)), f"{command}: {name} is damaged"
        assert start().wait() == 0, f"{command}: it no longer works"
    print(f"judge {command}: killed in {killed} of {TIMES} runs; every file whole")


random.seed(1)
for command, files in TRIALS.items():
    with tempfile.TemporaryDirectory() as scratch:
        try_killing(command, files, Path(scratch))
