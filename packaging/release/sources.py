"""Fetch the pinned sources of the dependencies from Debian 12, with Debian's patches applied."""

import shutil
import subprocess
from pathlib import Path

SUITES = ("bookworm", "bookworm-updates", "bookworm-security")

# The build fails when a suite has a later version. Raise the pin then, and everything is built anew.
SOURCES = {
    "abseil": "20220623.1-1+deb12u2",  # for cctz
    "argon2": "0~20171227-0.3+deb12u1",
    "expat": "2.5.0-1+deb12u6",
    "fmtlib": "9.1.0+ds1-2",
    "gumbo-parser": "0.10.1+dfsg-5",
    "icu": "72.1-3+deb12u1",
    "libisal": "2.30.0-5",
    "libzip": "1.7.3-1",
    "mbedtls": "2.28.3-1",
    "zlib": "1:1.2.13.dfsg-1+deb12u1",
}
# Headers and data, which need no building.
PACKAGES = {
    "libboost1.74-dev": "1.74.0+ds1-21",  # for Boost.Math
    "libfast-float-dev": "3.9.0-1",
    "libhowardhinnant-date-dev": "3.0.1+ds-5",
    "libsqlite3-dev": "3.40.1-2+deb12u2",
    "nlohmann-json3-dev": "3.11.2-2",
    "tzdata": "2026f-0+deb12u1",
}


def mirror_of(suite: str) -> str:
    mirrors = subprocess.check_output(
        ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Created-By: Packages", f"Codename: {suite}",
         "Origin: Debian"], text=True).split()  # fmt: skip
    if not mirrors:
        raise SystemExit(
            f"the release needs Debian's {suite}; add it to apt's sources and run apt-get update"
        )
    return mirrors[0]


def private_apt(folder: Path) -> list[str]:
    """Options for an apt that knows the sources of the system's own mirrors, and leaves its lists alone."""
    (folder / "lists/partial").mkdir(parents=True)
    (folder / "sources.list").write_text(
        "".join(
            f"{kind} {mirror_of(suite)} {suite} main\n" for suite in SUITES for kind in ("deb", "deb-src")
        )
    )
    settings = {
        "Dir::Etc::sourcelist": folder / "sources.list",
        "Dir::Etc::sourceparts": "-",
        "Dir::State::lists": folder / "lists",
        "Dir::Cache::pkgcache": "",
        "Dir::Cache::srcpkgcache": "",
        "APT::Sandbox::User": "root",
    }
    options = [f"-o{key}={value}" for key, value in settings.items()]
    # A suite that can't be reached would otherwise be only a warning, and hide its later versions.
    subprocess.run(["apt-get", "-qq", *options, "--error-on=any", "update"], check=True)
    return options


def stale_pins(pins: dict[str, str], offers: str) -> list[str]:
    """A line for each version that is later than its pin. `offers` is the output of apt-cache madison."""
    stale = set()
    for line in offers.splitlines():
        name, version, _ = (field.strip() for field in line.split("|"))
        if name not in pins:
            continue
        if subprocess.run(["dpkg", "--compare-versions", version, "le", pins[name]], check=False).returncode:
            stale.add(f"{name} is pinned at {pins[name]}, and Debian has {version}")
    return sorted(stale)


def fetch(folder: Path) -> bool:
    """Unpack each dependency into folder/NAME, unless that version is there. True if any was fetched."""
    pins = SOURCES | PACKAGES
    downloads = folder / "downloads"
    shutil.rmtree(downloads, ignore_errors=True)
    options = private_apt(downloads)
    offers = subprocess.check_output(["apt-cache", *options, "madison", *pins], text=True)
    if stale := stale_pins(pins, offers):
        raise SystemExit("\n".join([*stale, f"Raise the pins in {__file__}"]))
    stamps = {name: folder / f"{name}.version" for name in pins}
    missing = {
        name: version
        for name, version in pins.items()
        if not stamps[name].exists() or stamps[name].read_text() != version
    }
    for name, version in missing.items():
        print(f"Fetching {name} {version}", flush=True)
        shutil.rmtree(folder / name, ignore_errors=True)
        is_source = name in SOURCES
        get = ["source", "--only-source", "--download-only"] if is_source else ["download"]
        subprocess.run(
            ["apt-get", "-qq", *options, *get, f"{name}={version}"],
            cwd=downloads,
            check=True,
            stdout=subprocess.DEVNULL,
        )
        (archive,) = downloads.glob(f"{name}_*.{'dsc' if is_source else 'deb'}")
        unpack = ["dpkg-source", "-q", "-x"] if is_source else ["dpkg", "-x"]
        subprocess.run([*unpack, archive, folder / name], check=True, stdout=subprocess.DEVNULL)
        stamps[name].write_text(version)
    shutil.rmtree(downloads)
    return bool(missing)
