"""Builds the Lambda zip: `python hooks/build_lambda.py OUT.zip`.

It holds lambda/, the skill's part of mcp_bridge, and Linux wheels, whatever machine builds it.
"""

import compileall
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from py_compile import PycInvalidationMode

PROJECT = Path(__file__).resolve().parent.parent
SKILL_SOURCES = ("__init__.py", "common", "contract", "language", "skill")
THIS_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
LARGEST_UPLOAD = 50 * 1024 * 1024


def runtime() -> str:
    """Return the Python version that ask-resources.json gives the function, or else this one."""
    for profile in json.loads((PROJECT / "ask-resources.json").read_bytes())["profiles"].values():
        if name := profile.get("skillInfrastructure", {}).get("userConfig", {}).get("runtime"):
            return str(name).removeprefix("python")
    return THIS_PYTHON


def install_libraries(folder: Path, python: str) -> None:
    # Lambda's Python 3.11 runs on Amazon Linux 2, whose C library is too old for newer wheels.
    platforms = ["manylinux2014_x86_64"] + ([] if python == "3.11" else ["manylinux_2_28_x86_64"])
    constraints = PROJECT / "constraints.txt"
    command = [
        *(sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"),
        *("--no-compile", "--no-warn-conflicts", "--only-binary=:all:", f"--target={folder}"),
        *(f"--python-version={python}", *(f"--platform={each}" for each in platforms)),
        f"--requirement={PROJECT / 'lambda' / 'requirements.txt'}",
        *([f"--constraint={constraints}"] if constraints.exists() else []),
    ]
    if subprocess.run(command, check=False).returncode:
        sys.exit("pip could not fetch the Lambda function's libraries. Its reason is above.")
    shutil.rmtree(folder / "bin", ignore_errors=True)


def copy_sources(folder: Path) -> None:
    shutil.copy(PROJECT / "lambda" / "lambda_function.py", folder)
    (folder / "mcp_bridge").mkdir()
    for name in SKILL_SOURCES:
        source, target = PROJECT / "mcp_bridge" / name, folder / "mcp_bridge" / name
        if source.is_dir():
            shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(source, target)


def precompile(folder: Path, python: str) -> None:
    """Lambda's disk is read-only, so without this every cold start would compile everything."""
    if python != THIS_PYTHON:
        print(f"Build with Python {python} for a faster cold start.", file=sys.stderr)
        return
    compileall.compile_dir(
        folder, ddir="/var/task", quiet=2, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH
    )


def write_zip(folder: Path, out: Path) -> None:
    """Zip the folder with fixed dates, and modes that Lambda's own user can read."""
    out.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(out, "w") as archive:
        for path in sorted(each for each in folder.rglob("*") if each.is_file()):
            entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)


def main(out: Path) -> None:
    python = runtime()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        install_libraries(folder, python)
        copy_sources(folder)
        precompile(folder, python)
        write_zip(folder, out)
    if out.stat().st_size > LARGEST_UPLOAD:
        sys.exit(f"{out} is over the 50 MB that Lambda takes in one upload.")
    print(f"Built {out} for Python {python}: {out.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
