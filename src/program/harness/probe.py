"""Tells where this interpreter really is, and what it reads."""

import sys

sys.path[:] = [folder for folder in sys.path if folder]  # not the user's own `json.py`


def main() -> None:
    import json
    import site

    if sys.hexversion < 0x030800F0:
        sys.exit("it is too old")
    report = {
        "executable": sys.executable,
        "prefixes": [sys.prefix, sys.base_prefix],
        "path": [*sys.path, site.getusersitepackages()],
        "user_base": site.getuserbase(),
    }
    print(json.dumps(report))


main()
