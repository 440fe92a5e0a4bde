#!/usr/bin/env python3
"""Installs the committed code in each way, outside the checkout, and uses each binary as a user would.

Needs g++, a JDK, and `pip install maturin pipx`. Arguments choose ways by name.
With STRESS set, it installs nothing, and uses a copy of that binary.
"""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import tarfile
import tempfile
import urllib.request
from pathlib import Path

from common import PROGRAMS, ROOT, Table, binary, chosen, conclude

SPEC = "--spec 'n: 1..50; a[n]: -9..9'"
# What each is, the words that it must print, and its arguments.
USES = (
    ("a built-in problem", "No counterexample", "--problem shark --iters 1000"),
    ("a Python solution", "No counterexample", "--problem shark --iters 50 --solution shark.py"),
    ("a Java solution", "No counterexample", "--problem shark --iters 50 --solution Shark.java"),
    ("a C++ solution", "No counterexample", "--problem shark --iters 50 --solution shark.cpp"),
    ("your own problem", "Minimized input", "solution.cpp brute.py gen.py"),
    ("a spec", "Minimized input", f"solution.cpp brute.py {SPEC}"),
    ("a statement", "the constraints are from page.txt", "kadane.py brute.py --statement page.txt"),
    ("Korean", "틀렸습니다", "kadane.py brute.py --statement page.txt --locale ko"),
    ("a function", "Differs", "lifeboats/Solution.java lifeboats/brute.py --samples lifeboats/examples.txt"),
    ("why", "With that edit it passes", f"why kadane.py brute.py {SPEC}"),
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


def path_without_rust() -> str:
    folders = os.environ["PATH"].split(os.pathsep)
    return os.pathsep.join(it for it in folders if not any(shutil.which(tool, path=it) for tool in ("cargo", "rustc")))


def from_wheel(folder: Path) -> None:
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    subprocess.run(["maturin", "build", "--release", "--quiet", "--out", folder], cwd=folder / "clone", check=True)
    shutil.rmtree(folder / "clone")
    places = {"PIPX_HOME": str(folder / "pipx"), "PIPX_BIN_DIR": str(folder / "bin"), "PATH": path_without_rust()}
    subprocess.run(["pipx", "install", "--quiet", next(folder.glob("*.whl"))], env=os.environ | places, check=True)


def from_binary(folder: Path) -> None:
    (folder / "bin").mkdir()
    shutil.copy(binary(), folder / "bin" / "stress")


def page_finds_a_counterexample(address: str) -> bool:
    """Loads the page's files, and then runs its example as the page would."""
    # A proxy could not reach this machine's loopback.
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def fetch(path: str, body: object = None) -> str:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(address + path, data, {"Content-Type": "application/json"})
        with opener.open(request, timeout=60) as response:
            text: str = response.read().decode()
            return text

    files = [""]
    for file in files:
        files += set(re.findall(r'(?:src="|href="|from "\./)([\w.]+)"', fetch(file))).difference(files)
    problem = json.loads(fetch("api/problems", {"draft": json.loads(fetch("api/start"))["example"]}))
    last_event = json.loads(fetch(f"api/problems/{problem['id']}/run", "search").splitlines()[-1])
    return "main.js" in files and last_event["outcome"]["status"] == "failed"


def use(folder: Path, way: str, table: Table) -> None:
    work = folder / "work"
    for programs in (PROGRAMS, ROOT / "examples" / "max-subarray"):
        shutil.copytree(programs, work, dirs_exist_ok=True)
    shutil.copytree(ROOT / "examples" / "lifeboats", work / "lifeboats")
    environment = os.environ | {"STRESS_CACHE": str(folder / "cache"), "PATH": path_without_rust(), "LANGUAGE": "en"}
    program = str(folder / "bin" / "stress")
    for what, words, arguments in USES:
        command = [program, *shlex.split(arguments), "--seed", "1", "--no-save"]
        done = subprocess.run(command, cwd=work, env=environment, stdout=subprocess.PIPE, text=True, check=False)
        table.row([way, what, done.returncode], met=done.returncode in (0, 1, 3) and words in done.stdout)

    command = [program, "ui", "--no-open", "--folder", "problems"]
    with subprocess.Popen(command, cwd=work, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip() if server.stdout else ""
            works = bool(address) and page_finds_a_counterexample(address)
        finally:
            server.send_signal(signal.SIGINT)
    table.row([way, "the page", server.returncode], met=works)


def main() -> None:
    table = Table("installed", "runs", "exit status")
    with tempfile.TemporaryDirectory() as root:
        os.environ["CARGO_TARGET_DIR"] = f"{root}/target"
        for install in [from_binary] if os.environ.get("STRESS") else chosen([from_git, from_packages, from_wheel]):
            folder = Path(root) / install.__name__
            folder.mkdir()
            install(folder)
            use(folder, install.__name__.replace("_", " "), table)
    conclude([table])


if __name__ == "__main__":
    main()
