"""Builds `stress` for Windows and runs it under Wine, with Windows' own builds of Python, Java, Node and GCC.

What is missing comes from Debian's packages and, through micromamba, from conda-forge. All but the former is kept in
`target/windows`. STRESS_EXE names a binary to use in place of a fresh build.
"""

import contextlib
import functools
import json
import os
import shutil
import signal
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from common import ROOT, Json

HOME = ROOT / "target" / "windows"
TARGET = "x86_64-pc-windows-gnu"
LINKER = "x86_64-w64-mingw32-gcc"
LONGEST_SECONDS = 600
# Rust's standard library needs this one function, and Wine 8 lacks it.
RANDOM_DLL = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return SystemFunction036(bytes, count); }
"""


def install_from_debian() -> None:
    packages = {"wine": ["wine", "wine64"], LINKER: ["g++-mingw-w64-x86-64"]}
    if missing := [name for tool, names in packages.items() if not shutil.which(tool) for name in names]:
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        subprocess.run([*apt, "update", "-qq"], check=True)
        subprocess.run([*apt, "install", "-qq", "--no-install-recommends", *missing], check=True)


def from_conda(name: str, *arguments: str) -> Path:
    folder = HOME / name
    if not any(folder.glob("conda-meta/*.json")):
        if not shutil.which("micromamba"):
            raise SystemExit("this needs micromamba, to install Windows' builds of the compilers")
        subprocess.run(["micromamba", "create", "-yq", "-p", folder, "-c", "conda-forge", *arguments], check=True)
    return folder


@functools.cache
def executable() -> Path:
    if named := os.environ.get("STRESS_EXE"):
        return Path(named).resolve()
    build: list[str | Path] = ["cargo", "build", "--locked", "--target", TARGET, "--target-dir", HOME / "build"]
    variables = {**os.environ, "CARGO_PROFILE_DEV_DEBUG": "0"}
    if subprocess.run(["rustup", "target", "add", TARGET], capture_output=True, check=False).returncode != 0:
        # With no standard library to be had for Windows, Cargo builds one.
        version = subprocess.run(["rustc", "--version"], capture_output=True, text=True, check=True).stdout.split()[1]
        source = from_conda(f"rust-{version}", "--no-deps", f"rust-src={version}") / "lib/rustlib/src/rust/library"
        build.append("-Zbuild-std")
        variables.update({"RUSTC_BOOTSTRAP": "1", "__CARGO_TESTS_ONLY_SRC_ROOT": str(source)})
    subprocess.run([*build, "--bin", "stress"], cwd=ROOT, env=variables, check=True)
    return HOME / "build" / TARGET / "debug" / "stress.exe"


def windows_path(path: Path) -> str:
    return "Z:" + str(path.absolute()).replace("/", "\\")


def prepare() -> None:
    """Installs and builds all that is needed, and sets this process's environment for Wine."""
    install_from_debian()
    tools = from_conda("tools", "--platform", "win-64", "python=3.11", "openjdk=17", "nodejs")
    gcc = from_conda("gcc", "--platform", "win-64", "m2w64-gcc")
    executable()
    folders = [tools, tools / "Library/lib/jvm/bin", tools / "Library/bin", gcc / "Library/mingw-w64/bin"]
    os.environ.update(
        WINEPREFIX=str(HOME / "prefix"),
        WINEPATH=";".join(map(windows_path, folders)),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d",
        LC_ALL="C.UTF-8",
    )
    library = HOME / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        subprocess.run(["wine", "winecfg", "-v", "win10"], stderr=subprocess.DEVNULL, check=True)
    if not library.exists():
        subprocess.run(
            [LINKER, "-shared", "-xc", "-", "-ladvapi32", "-o", library], input=RANDOM_DLL, text=True, check=True
        )


@contextlib.contextmanager
def session(home: Path) -> Iterator[None]:
    """Keeps Wine up, so that no command pays for its start, with the cache and the temporary files in `home`."""
    (home / "temp").mkdir()
    os.environ["STRESS_CACHE"] = windows_path(home / "cache")
    quiet: Any = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    for name in ("TMP", "TEMP"):
        setting = ["wine", "reg", "add", r"HKCU\Environment", "/f", "/v", name, "/d", windows_path(home / "temp")]
        subprocess.run(setting, check=True, **quiet)
    # Wine's own services end a moment after its last program, and this one waits for its input to close.
    with subprocess.Popen(["wine", "cmd"], stdin=subprocess.PIPE, **quiet):
        yield


def start(*arguments: object, **variables: str) -> subprocess.Popen[str]:
    # Wine needs some fixed addresses. With a random layout they may be taken, and a new process then fails to start.
    command = ["setarch", "--addr-no-randomize", "wine", str(executable()), *map(str, arguments)]
    pipes: Any = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, env={**os.environ, **variables}, text=True, **pipes)


def run(*arguments: object, status: int, **variables: str) -> str:
    """What a command prints on both streams. It must exit with `status`."""
    # On a busy machine, a process that has finished sometimes dies of SIGKILL under Wine, and its status is lost.
    for _ in range(2):
        with start(*arguments, **variables) as process:
            try:
                printed, complained = process.communicate(timeout=LONGEST_SECONDS)
            finally:
                process.kill()
        if process.returncode != -signal.SIGKILL:
            break
    if process.returncode != status:
        raise AssertionError(f"{arguments} exited with {process.returncode}:\n{printed[:3000]}{complained[:3000]}")
    return printed + complained


def report(*arguments: object, status: int) -> Json:
    printed: Json = json.JSONDecoder().raw_decode(run(*arguments, "--json", status=status))[0]
    return printed
