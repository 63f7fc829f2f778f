"""Checks that the locks install with no compiler, on each platform and Python that the README names."""

import os
import re
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PLATFORMS = ["x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "x86_64-apple-darwin", "aarch64-apple-darwin"]
PURE_PYTHON_WITH_NO_WHEEL = "http-ece"


def refusal(platform: str, python: str, macos: str) -> str:
    """Why uv couldn't install the tests' lock, which holds the server's, or nothing if it could."""
    with tempfile.TemporaryDirectory() as nowhere:
        command = [
            *(sys.executable, "-m", "uv", "pip", "install", "--quiet", "--dry-run", "--no-deps"),
            *("--only-binary", ":all:", "--no-binary", PURE_PYTHON_WITH_NO_WHEEL),
            *("--python-platform", platform, "--python-version", python, "--target", nowhere),
            *("--require-hashes", "--requirements", "requirements/dev.txt"),
        ]
        env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos, "UV_SYSTEM_CERTS": "true"}
        done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    return f"{platform}, Python {python}: {done.stderr}" if done.returncode else ""


def main() -> None:
    readme = (ROOT / "README.md").read_text()
    [(first, last)] = re.findall(r"Python 3\.(\d+) to 3\.(\d+)", readme)
    [macos] = re.findall(r"macOS (\d+) or later", readme)
    pythons = [f"3.{minor}" for minor in range(int(first), int(last) + 1)]
    refusals = [refusal(platform, python, f"{macos}.0") for platform, python in product(PLATFORMS, pythons)]
    sys.exit("".join(refusals) or None)


if __name__ == "__main__":
    main()
