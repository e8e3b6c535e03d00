"""Includes point one way."""

import re
import unittest

from shell import ROOT

# Each layer, and those that it may use besides the ones that they may use.
BELOW = {
    "core/base": [],
    "core/zip": ["core/base"],
    "core/xml": ["core/base"],
    "core/value": ["core/base"],
    "core/workbook": ["core/xml", "core/zip"],
    "core/definition": ["core/value"],
    "core/layout": ["core/definition", "core/workbook"],
    "core/read": ["core/layout"],
    "ext/include": [],
    "ext/host": ["core/read"],
    "ext/table": ["ext/host"],
    "ext/function": ["ext/host"],
    "ext/import": ["ext/function", "ext/table"],
    "ext/entry": ["ext/import"],
}


def reachable(layer):
    return {layer}.union(*map(reachable, BELOW[layer]))


class Layers(unittest.TestCase):
    def test_includes_point_down(self):
        sources = [
            path
            for top in ("core", "ext")
            for path in (ROOT / top).glob("*/*")
            if path.suffix in (".h", ".cpp")
        ]
        self.assertGreater(len(sources), 100)
        for path in sources:
            layer = path.parent.relative_to(ROOT).as_posix()
            text = path.read_text(encoding="utf-8")
            with self.subTest(path.name):
                self.assertLessEqual(set(re.findall(r'#include "(.*)/', text)), reachable(layer))
                if layer.startswith("core/"):
                    self.assertNotIn("#include <sqlite", text)
