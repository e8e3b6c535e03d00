"""Usage: package.py [TARGET...]

Packs the libraries that build.py left into archives, wheels and npm packages, in build/release/dist.
"""

import base64
import gzip
import hashlib
import io
import json
import re
import shutil
import sys
import tarfile
import time
import tomllib
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).absolute().parents[2]
RELEASE = ROOT / "build/release"
DIST = RELEASE / "dist"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
NAME: str = PROJECT["name"]
(VERSION,) = re.findall(rf"project\({NAME} VERSION ([\d.]+)", (ROOT / "CMakeLists.txt").read_text("utf-8"))
# Every packed file has this time, so that the same libraries give the same sums.
PACKED_AT = 1_577_836_800

# Contents by path.
Files = dict[str, bytes]


@dataclass(frozen=True)
class Target:
    name: str
    library: str
    wheel_platform: str
    node_platform: str
    node_arch: str

    @property
    def npm_name(self) -> str:
        return f"{NAME}-{self.node_platform}-{self.node_arch}"

    def files(self) -> Files:
        """The library, and the licences of all that is in it."""
        folder = RELEASE / self.name
        licences = read(folder, folder.glob("licenses/**/*"))
        if not licences or not (folder / self.library).exists():
            sys.exit(f"{folder} lacks {self.library} or its licences; run make release")
        return read(folder, [folder / self.library]) | read(ROOT, [ROOT / "LICENSE"]) | licences


TARGETS = {
    target.name: target
    for target in [
        Target("linux-x86_64", "xlsx.so", "manylinux2014_x86_64.manylinux_2_17_x86_64", "linux", "x64"),
        Target("linux-aarch64", "xlsx.so", "manylinux2014_aarch64.manylinux_2_17_aarch64", "linux", "arm64"),
        Target("windows-x86_64", "xlsx.dll", "win_amd64", "win32", "x64"),
        Target("macos-arm64", "xlsx.dylib", "macosx_11_0_arm64", "darwin", "arm64"),
        Target("macos-x86_64", "xlsx.dylib", "macosx_11_0_x86_64", "darwin", "x64"),
    ]
}


def read(folder: Path, paths: Iterable[Path]) -> Files:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(paths) if path.is_file()
    }


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{path}": content for path, content in files.items()}


def lines(texts: Iterable[str]) -> bytes:
    return "".join(f"{text}\n" for text in texts).encode()


def write_zip(name: str, files: Files) -> None:
    with zipfile.ZipFile(DIST / name, "w") as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path, time.gmtime(PACKED_AT)[:6])
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def write_tar(name: str, files: Files) -> None:
    with (
        gzip.GzipFile(DIST / name, "wb", compresslevel=6, mtime=PACKED_AT) as packed,
        tarfile.open(fileobj=packed, mode="w") as archive,
    ):
        for path, content in files.items():
            entry = tarfile.TarInfo(path)
            entry.size, entry.mtime = len(content), PACKED_AT
            archive.addfile(entry, io.BytesIO(content))


def write_archive(target: Target) -> None:
    stem = f"{NAME}-{VERSION}-{target.name}"
    if target.node_platform == "win32":
        write_zip(f"{stem}.zip", target.files())
    else:
        write_tar(f"{stem}.tar.gz", target.files())


def wheel_metadata() -> bytes:
    fields = [
        "Metadata-Version: 2.1",
        f"Name: {NAME}",
        f"Version: {VERSION}",
        f"Summary: {PROJECT['description']}",
        f"License: {PROJECT['license']['text']}",
        f"Requires-Python: {PROJECT['requires-python']}",
        "Description-Content-Type: text/markdown",
    ]
    for extra, needs in PROJECT["optional-dependencies"].items():
        fields += [
            f"Provides-Extra: {extra}",
            *(f'Requires-Dist: {need}; extra == "{extra}"' for need in needs),
        ]
    return lines([*fields, ""]) + Path(ROOT, PROJECT["readme"]).read_bytes()


def record_of(path: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{path},sha256={digest},{len(content)}"


def write_wheel(target: Target) -> None:
    module = NAME.replace("-", "_")
    source = ROOT / "packaging/python" / module
    licences = target.files()
    code = read(source, [*source.rglob("*.py"), source / "py.typed"])
    code[target.library] = licences.pop(target.library)
    tags = [f"Tag: py3-none-{platform}" for platform in target.wheel_platform.split(".")]
    entry_points = []
    for group, entries in ({"console_scripts": PROJECT["scripts"]} | PROJECT["entry-points"]).items():
        entry_points += [f"[{group}]", *(f"{name} = {place}" for name, place in entries.items())]
    facts = {
        "METADATA": wheel_metadata(),
        "WHEEL": lines(["Wheel-Version: 1.0", f"Generator: {NAME}", "Root-Is-Purelib: false", *tags]),
        "entry_points.txt": lines(entry_points),
    }
    info = f"{module}-{VERSION}.dist-info"
    files = under(module, code) | under(info, licences | facts)
    files[f"{info}/RECORD"] = lines([*(record_of(*file) for file in files.items()), f"{info}/RECORD,,"])
    write_zip(f"{module}-{VERSION}-py3-none-{target.wheel_platform}.whl", files)


def write_npm(manifest: dict[str, object], files: Files) -> None:
    text = json.dumps(manifest | {"version": VERSION}, indent=2)
    write_tar(f"{manifest['name']}-{VERSION}.tgz", under("package", {"package.json": lines([text])} | files))


def write_npm_library(target: Target) -> None:
    manifest: dict[str, object] = {
        "name": target.npm_name,
        "description": f"The library of {NAME} for {target.name}",
        "license": PROJECT["license"]["text"],
        "os": [target.node_platform],
        "cpu": [target.node_arch],
    }
    if target.node_platform == "linux":
        manifest["libc"] = ["glibc"]
    write_npm(manifest, target.files())


def write_npm_main() -> None:
    source = ROOT / "packaging/node"
    manifest = json.loads((source / "package.json").read_text(encoding="utf-8"))
    manifest["optionalDependencies"] = {target.npm_name: VERSION for target in TARGETS.values()}
    write_npm(
        manifest, read(source, source.glob("index.*")) | read(ROOT, [ROOT / "README.md", ROOT / "LICENSE"])
    )


def write_sums() -> None:
    sums = [
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}" for path in sorted(DIST.iterdir())
    ]
    (DIST / "SHA256SUMS").write_bytes(lines(sums))


def main(names: list[str]) -> None:
    if unknown := set(names) - TARGETS.keys():
        sys.exit(f"no target is named {min(unknown)}; there are {', '.join(TARGETS)}")
    shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir(parents=True)
    for name in names or TARGETS:
        write_archive(TARGETS[name])
        write_wheel(TARGETS[name])
        write_npm_library(TARGETS[name])
    write_npm_main()
    write_sums()
    print(f"The release is in {DIST}")


if __name__ == "__main__":
    main(sys.argv[1:])
