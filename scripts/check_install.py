#!/usr/bin/env python3
"""Installs the committed code in both ways, outside the checkout, and uses each binary as a user would.

Needs g++ and a JDK.
"""

import os
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from common import PROGRAMS, ROOT, Table, conclude

USES = (
    ("a built-in problem", 0, "--problem shark --iters 1000"),
    ("a Python solution", 0, "--problem shark --iters 50 --solution shark.py"),
    ("a Java solution", 0, "--problem shark --iters 50 --solution Shark.java"),
    ("a C++ solution", 0, "--problem shark --iters 50 --solution shark.cpp"),
    ("your own problem", 1, "--solution solution.cpp --reference brute.py --generator gen.py"),
)


def cargo(folder: Path, *arguments: object) -> None:
    subprocess.run(["cargo", "--quiet", *map(str, arguments)], cwd=folder, check=True)


def from_git(folder: Path) -> None:
    cargo(folder, "install", "--locked", "--root", folder, "--git", ROOT.as_uri(), "stress-cli")


def from_packages(folder: Path) -> None:
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    cargo(folder / "clone", "package", "--workspace", "--locked", "--no-verify")
    patches = []
    for crate in sorted(Path(os.environ["CARGO_TARGET_DIR"]).glob("package/*.crate")):
        with tarfile.open(crate) as archive:
            archive.extractall(folder)
        name = crate.stem.rsplit("-", 1)[0]
        if name != "stress-cli":
            patches.append(f'--config=patch.crates-io.{name}.path="{folder / crate.stem}"')
    # Whatever a package forgot must not be found in the clone.
    shutil.rmtree(folder / "clone")
    cargo(folder, "install", "--root", folder, "--path", next(folder.glob("stress-cli-*")), *patches)


def use(folder: Path, way: str, table: Table) -> None:
    work = folder / "work"
    for programs in (PROGRAMS, ROOT / "examples" / "max-subarray"):
        shutil.copytree(programs, work, dirs_exist_ok=True)
    os.environ["STRESS_CACHE"] = str(folder / "cache")
    for what, status, arguments in USES:
        command = [str(folder / "bin" / "stress"), *arguments.split(), "--seed", "1"]
        done = subprocess.run(command, cwd=work, stdout=subprocess.DEVNULL, check=False)
        table.row([way, what, done.returncode], met=done.returncode == status)


def main() -> None:
    table = Table("installed", "runs", "exit status")
    with tempfile.TemporaryDirectory() as root:
        os.environ["CARGO_TARGET_DIR"] = f"{root}/target"
        for install in (from_git, from_packages):
            folder = Path(root) / install.__name__
            folder.mkdir()
            install(folder)
            use(folder, install.__name__.replace("_", " "), table)
    conclude([table])


if __name__ == "__main__":
    main()
