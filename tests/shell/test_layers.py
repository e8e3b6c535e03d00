"""Includes point one way, and each library is known to one place."""

import re
import unittest
from collections import Counter

from shell import ROOT

# Each folder, and those that it may use besides the ones that they may use.
BELOW = {
    "core/base": [],
    "core/os": ["core/base"],
    "core/intl": ["core/base"],
    "core/xml": ["core/intl"],
    "core/container": ["core/os"],
    "core/numfmt": ["core/intl"],
    "core/formula": ["core/intl"],
    "core/model": ["core/numfmt", "core/formula", "core/settings"],
    "core/calc": ["core/model"],
    "core/calc/functions": ["core/calc"],
    "core/opc": ["core/container", "core/xml"],
    "core/crypto": ["core/container", "core/xml"],
    "core/format/pipeline": ["core/container", "core/xml"],
    "core/format/office": ["core/opc", "core/model"],
    "core/format/biff": ["core/model"],
    "core/format/xlsx": ["core/format/pipeline", "core/format/office"],
    "core/format/xls": ["core/format/biff", "core/format/office", "core/format/pipeline", "core/crypto"],
    "core/format/xlsb": ["core/format/biff", "core/format/office", "core/format/pipeline"],
    "core/format/ods": ["core/format/pipeline", "core/format/office", "core/crypto", "core/source"],
    "core/format/plain": ["core/container", "core/intl"],
    "core/format/held": ["core/format/office"],
    "core/format/delimited": ["core/format/pipeline", "core/format/plain", "core/model"],
    "core/format/html": ["core/format/held"],
    "core/format/xml2003": ["core/format/held"],
    "core/format": ["core/crypto", "core/opc", "core/source", "core/format/plain"],
    "core/settings": ["core/intl", "core/os"],
    "core/source": ["core/calc"],
    "core/value": ["core/settings"],
    "core/policy": ["core/value"],
    "core/definition": ["core/policy"],
    "core/words": ["core/intl"],
    "core/infer": ["core/definition", "core/model", "core/words"],
    "core/layout/rows": ["core/definition", "core/model", "core/words"],
    "core/layout/header": ["core/layout/rows"],
    "core/layout/body": ["core/layout/header"],
    "core/layout": ["core/layout/body", "core/source"],
    "core/read/cells": ["core/layout"],
    "core/read/table": ["core/read/cells", "core/infer"],
    "core/read/create": ["core/read/table"],
    "core/preview": ["core/read/create"],
    "core/write/edit": ["core/policy", "core/opc", "core/format"],
    "core/write/sheet": ["core/write/edit"],
    "core/write/report": ["core/write/sheet"],
    "core/write/follow": ["core/write/sheet"],
    "core/write/list": ["core/write/follow", "core/write/report", "core/layout"],
    "core/write/current": ["core/write/follow"],
    "core/write": ["core/write/list", "core/write/current"],
    "ext/include": [],
    "ext/host": ["core/read/create"],
    "ext/table": ["ext/host"],
    "ext/function": ["ext/host", "core/preview"],
    "ext/rows": ["ext/host"],
    "ext/import": ["ext/rows", "ext/function", "ext/table"],
    "ext/export": ["ext/rows", "ext/function", "core/write"],
    "ext/entry": ["ext/import", "ext/export"],
}
READERS = [f"core/format/{name}" for name in ("xlsx", "xls", "xlsb", "ods", "delimited", "html", "xml2003")]

# Headers from outside the project, and the files that may include them. Any other header that is not
# standard C++ is taken to be the operating system's.
LIBRARIES = {
    r"fmt/.*": r".*",
    r"unicode/.*|cctz/.*": r"core/intl/(.*\.cpp|icu\.h)",
    r"date/.*|nlohmann/.*|fast_float/.*": r"core/base/.*\.cpp",
    r"zip\.h|isa-l/.*|cpuid\.h": r"core/container/.*\.cpp",
    r"mbedtls/.*|argon2\.h": r"core/crypto/primitives\.cpp",
    r"boost/math/.*": r"core/calc/functions/special\.cpp",
    r"gumbo\.h": r"core/format/html/.*",
    r"expat\.h": r"core/xml/.*\.cpp",
    r"sqlite3(ext)?\.h": r"ext/.*",
}
SYSTEM_HEADERS = r".*[./].*|filesystem|fstream|clocale"
SYSTEM_FILES = r"core/os/(posix|windows)\.cpp"


def folder_of(path):
    return path.rpartition("/")[0]


def reachable(folder):
    return {folder}.union(*map(reachable, BELOW[folder]))


def may_include_ours(source, header):
    usable = reachable(folder_of(source))
    if header == "core/intl/icu.h":
        return re.fullmatch(r"core/intl/.*\.cpp", source) is not None
    if header == "core/format/open.h" and "core/source" in usable:
        return True
    if source == "core/format/open.cpp" and folder_of(header) in READERS:
        return True
    return folder_of(header) in usable


def may_include_foreign(source, header):
    for headers, sources in [*LIBRARIES.items(), (SYSTEM_HEADERS, SYSTEM_FILES)]:
        if re.fullmatch(headers, header):
            return re.fullmatch(sources, source) is not None
    return True


def may_include(source, spelling):
    check = may_include_ours if spelling.startswith('"') else may_include_foreign
    return check(source, spelling[1:-1])


class Layers(unittest.TestCase):
    maxDiff = None

    def test_every_include_is_allowed(self):
        sources = {
            path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
            for top in ("core", "ext")
            for path in (ROOT / top).rglob("*")
            if path.suffix in (".h", ".cpp")
        }
        self.assertEqual(set(map(folder_of, sources)), set(BELOW))
        self.assertEqual(
            [folder for folder, count in Counter(map(folder_of, sources)).items() if count > 40], []
        )
        forbidden = [
            f"{source} includes {spelling}"
            for source, text in sorted(sources.items())
            for spelling in re.findall(r'(?m)^\s*#\s*include\s*(".*?"|<.*?>)', text)
            if not may_include(source, spelling)
        ]
        self.assertEqual(forbidden, [])

    def test_the_rules_refuse_what_they_should(self):
        for source, spelling in [
            ("core/base/a.cpp", '"core/os/files.h"'),
            ("core/settings/a.cpp", '"core/value/type.h"'),
            ("core/model/a.h", '"core/container/package.h"'),
            ("core/model/a.cpp", '"core/source/sheet_cache.h"'),
            ("core/format/open.h", '"core/format/xlsx/xlsx_workbook.h"'),
            ("core/read/table/a.cpp", '"core/format/detect.h"'),
            ("core/read/table/a.cpp", '"core/format/pipeline/worker.h"'),
            ("ext/table/a.cpp", '"core/xml/parser.h"'),
            ("core/format/xlsb/a.cpp", '"core/format/xlsx/shared_strings.h"'),
            ("core/opc/a.h", '"core/model/sheet.h"'),
            ("core/write/edit/a.cpp", '"core/format/xlsx/xlsx_workbook.h"'),
            ("core/intl/a.h", '"core/intl/icu.h"'),
            ("core/intl/a.h", "<cctz/time_zone.h>"),
            ("core/format/xlsx/a.cpp", "<unicode/utf8.h>"),
            ("core/container/a.cpp", "<unistd.h>"),
            ("core/os/system.h", "<sys/stat.h>"),
            ("ext/host/a.cpp", "<windows.h>"),
            ("core/read/table/a.cpp", "<sqlite3.h>"),
        ]:
            self.assertFalse(may_include(source, spelling), f"{source}: {spelling}")
