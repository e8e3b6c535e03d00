"""Make the data that a release library carries: a part of ICU's, and the rules of the time zones."""

import subprocess
import tempfile
from pathlib import Path

# Anything less changes results: currency signs, zone names and normalization all draw on these.
ICU_FOLDERS = ("", "curr", "zone")
UNUSED_ICU_ENDINGS = (".cfu", ".spp", "unames.icu")
# Every code page of single bytes is smaller than this. The larger ones below are East Asian.
LARGEST_SMALL_CODE_PAGE = 20_000
LARGE_CODE_PAGES = (
    "euc-jp-2007",
    "gb18030",
    "ibm-1375_P100-2008",
    "ibm-1383_P110-1999",
    "ibm-943_P15A-2003",
    "ibm-970_P110_P110-2006_U2",
    "windows-936-2000",
    "windows-949-2000",
    "windows-950-2000",
)


def used_code_pages(folder: Path) -> set[str]:
    """A table may only extend another, which it then names and can't do without."""
    tables = {path.stem: path.read_bytes() for path in folder.glob("*.cnv")}
    used = set()
    for name, table in tables.items():
        needed = {name} | {base for base in tables if base.encode() + b"\0" in table}
        if name in LARGE_CODE_PAGES or all(len(tables[own]) < LARGEST_SMALL_CODE_PAGE for own in needed):
            used |= needed
    return used


def is_used(item: str, code_pages: set[str]) -> bool:
    if item.endswith(".cnv"):
        return item.removesuffix(".cnv") in code_pages
    return item.rpartition("/")[0] in ICU_FOLDERS and not item.endswith(UNUSED_ICU_ENDINGS)


def write_icu_data(icu: Path, folder: Path) -> None:
    (whole,) = (icu / "source/data/in").glob("icudt*l.dat")
    items = subprocess.check_output(["icupkg", "--list", whole], text=True).split()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        subprocess.run(["icupkg", "--extract", "*.cnv", "--destdir", scratch, whole], check=True)
        code_pages = used_code_pages(scratch)
        (scratch / "unused.txt").write_text(
            "\n".join(item for item in items if not is_used(item, code_pages)) + "\n"
        )
        subprocess.run(
            ["icupkg", "--remove", scratch / "unused.txt", whole, scratch / whole.name], check=True
        )
        (folder / "icu.dat").write_bytes((scratch / whole.name).read_bytes())


def write_zones(tzdata: Path, folder: Path) -> None:
    """zones.dat has each zone's file once, and zones.inc has the name, offset and size of each zone."""
    root = tzdata / "usr/share/zoneinfo"
    offsets: dict[bytes, int] = {}
    size = 0
    lines = []
    for path in sorted(root.rglob("*")):
        name = path.relative_to(root).as_posix()
        rules = path.read_bytes() if name[0].isupper() and path.is_file() else b""
        if not rules.startswith(b"TZif"):
            continue
        if rules not in offsets:
            offsets[rules] = size
            size += len(rules)
        lines.append(f'{{"{name}", {offsets[rules]}, {len(rules)}}},\n')
    (folder / "zones.dat").write_bytes(b"".join(offsets))
    (folder / "zones.inc").write_text("".join(lines))
