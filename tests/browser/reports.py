"""Pages made by the real judge."""

import json
import os
import shutil
import subprocess
from pathlib import Path

MARKUP = "</script><!--<img src=x onerror=\"document.title='broken'\">&amp;"
MARKED_UP_AUTHOR = "<b onclick='x'>\"s07\"\u202e"
LONG_NAME = "A student whose name is as long as a line"
STUDENTS = ["s01", "s02", "s03", "s04", "s05", "s06"]


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        if text.startswith("#!"):
            path.chmod(0o755)


def judge(folder, exit_code, *args):
    cache = str(folder.parent / "cache")
    environment = {**os.environ, "XDG_CACHE_HOME": cache, "XDG_CONFIG_HOME": cache}
    command = ["judge", *args, "--html", "report.html"]
    run = subprocess.run(
        command, executable=os.environ["JUDGE"], cwd=folder, env=environment, capture_output=True, check=False
    )
    assert run.returncode == exit_code, (run.stdout[-3000:] + run.stderr[-3000:]).decode()
    return folder / "report.html"


def cases(pairs, name="case"):
    block = "[[case]]\nname = {}\ninput = {}\nexpected = {}\n"
    rows = ((f"{name} {number}", *pair) for number, pair in enumerate(pairs, 1))
    return "".join(block.format(*map(json.dumps, row)) for row in rows)


def hostile(folder):
    """Markup and hidden characters wherever users' text goes, a bad file and an unmet expectation."""
    noise = MARKUP + "\x1b[31m\u202e"
    settings = f"""
        [problems.Echo]
        solution = {json.dumps(MARKED_UP_AUTHOR + ".py")}
        expect = {{ "right.py" = "WA" }}
        [problems.Guess]
        solution = "guess.py"
        interactor = "interactor.py"
        [problems.Large]
        signature = "long next(long n)"
        solution = "Large.py"
    """
    files = {
        "judge.toml": settings,
        "cases/echo/a.toml": cases([(noise, noise)], name=noise),
        "cases/echo/bad.toml": f"{json.dumps(MARKUP)} = 1\n",
        "cases/guess/a.toml": 'input = "7"\n',
        "cases/large/a.toml": cases([(2**63 - 3, 2**63 - 1)]),
        MARKED_UP_AUTHOR + ".py": "import sys\ntext = input()\nprint(text + '!')\nprint(text, file=sys.stderr)\n",
        "right.py": "print(input())\n",
        "guess.py": "print(input(), flush=True)\n",
        "interactor.py": f"print({MARKUP!r}, flush=True)\ninput()\nraise SystemExit(1)\n",
        "Large.py": "class Large:\n    def next(self, n):\n        return n + 1\n",
    }
    write(folder, files)
    return judge(folder, 2)


def classroom(folder):
    """Six students and three problems, with each usual way to go wrong."""
    right = {"Sum": "echo $((a + b))", "Product": "echo $((a * b))", "Larger": "echo $((a > b ? a : b))"}
    wrong = {
        ("s02", "Product"): "echo $((a * b % 1000))",
        ("s03", "Larger"): 'echo "$a"',
        ("s04", "Sum"): "while [ $a = 250 ]; do :; done; echo $((a + b))",
        ("s05", "Product"): "echo $((a * b * b / b))",
    }
    numbers = [(1, 2), (5, 0), (40, 70), (250, 13), (9, 9)]
    answers = {"Sum": sum, "Product": lambda pair: pair[0] * pair[1], "Larger": max}
    files = {"judge.toml": 'time_limit = "1s"\n' + "".join(f"[problems.{name}]\n" for name in right)}
    for problem, answer in answers.items():
        files[f"cases/{problem}/a.toml"] = cases((f"{a} {b}\n", f"{answer((a, b))}\n") for a, b in numbers)
        for student in STUDENTS:
            body = wrong.get((student, problem), right[problem])
            files[f"class/{student}/{problem}"] = f"#!/bin/sh\nread a b\n{body}\n"
    del files["class/s02/Sum"]
    write(folder, files)
    return judge(folder, 1, "-s", "class", "--shard", "1/1", "--json", "report.json")


def course(folder):
    """A class with long names, a hidden case, a long input, a sleeper, and a student who handed in nothing."""
    add = "#!/bin/sh\nread n\nwhile read a b; do echo $((a + b)); done\n"
    programs = {
        "A": add,
        "B": add.replace("a + b", "(a + b) % 1000"),
        "C": add.replace("a + b", "(a + b) % 100"),
        "D": add.replace("read n", "read n; [ $n = 1 ] && sleep 9"),
    }
    pairs = [(1000, 1) if number == 300 else (1, number % 9) for number in range(1, 401)]
    long = ("400\n" + "".join(f"{a} {b}\n" for a, b in pairs), "".join(f"{a + b}\n" for a, b in pairs))
    problems = ["Sum", "Total", "Addition", "Plus"]
    settings = 'time_limit = "0.2s"\n[problems.Sum]\nformat = "t\\nrepeat t { a b }"\n'
    files = {"judge.toml": settings + "".join(f"[problems.{name}]\n" for name in problems[1:])}
    files["cases/sum/a.toml"] = cases([("1\n1 2\n", "3\n"), long], name="reading")
    files["cases/sum/b.toml"] = "hidden = true\n" + cases([("2\n77 77\n1 1\n", "154\n2\n")], name="secret")
    for problem in problems[1:]:
        files[f"cases/{problem}/a.toml"] = cases([("2\n1 1\n2 2\n", "2\n4\n")])
    for number, (letter, program) in enumerate(programs.items()):
        for problem in problems:
            files[f"class/{LONG_NAME} {letter}_{number}_assignsubmission_file_/{problem}"] = program
    files[f"class/{LONG_NAME} E_9_assignsubmission_file_/essay.pdf"] = ""
    write(folder, files)
    return judge(folder, 1, "--class", "class", "--feedback", "feedback")


def setter(folder):
    """The shipped example: one problem, whose solutions are declared to get each verdict."""
    checkout = Path(__file__).resolve().parents[2]
    shutil.copytree(checkout / "examples/a_plus_b", folder / "examples/a_plus_b")
    return judge(folder, 0, "examples/a_plus_b")


def school(folder, classroom_page):
    """That class 236 times over, 20,060 results, through `judge merge`."""
    report = json.loads(classroom_page.with_suffix(".json").read_text(encoding="utf-8"))

    def multiplied(rows):
        copies = [
            {**row, "author": f"{row['author']} {copy}", "solution": f"{copy}/{row['solution']}"}
            for copy in range(236)
            for row in rows
        ]
        return sorted(copies, key=lambda row: row["problem"])

    results = multiplied(report["results"])
    report["planned"] = multiplied(report["planned"])
    report["results"] = [{**result, "index": index} for index, result in enumerate(results)]
    report["shard"]["total"] = len(results)
    write(folder, {"shard.json": json.dumps(report)})
    return judge(folder, 1, "merge", "shard.json")


def failures(folder):
    """20,000 results, each a failure with a diff and a command of its own."""
    wrong = (("..X" + "." * (number % 40), -number) for number in range(1, 20_001))
    write(folder, {"cases/skip_stones/wrong.toml": cases(wrong)})
    return judge(folder, 1)
