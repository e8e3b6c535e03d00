"""The release refuses a pin that Debian has passed."""

import runpy
import shutil
import unittest

from shell import ROOT

stale_pins = runpy.run_path(str(ROOT / "packaging/release/sources.py"))["stale_pins"]

OFFERS = """\
  lib | 2.0-1+deb12u10 | mirror bookworm-security/main Sources
  lib |  2.0-1+deb12u9 | mirror bookworm/main Sources
other |          9.0-1 | mirror bookworm/main Sources
"""


@unittest.skipUnless(shutil.which("dpkg"), "versions are compared by dpkg")
class ReleasePins(unittest.TestCase):
    def test_a_later_version_in_any_suite_makes_a_pin_stale(self):
        self.assertEqual(
            stale_pins({"lib": "2.0-1+deb12u9"}, OFFERS),
            ["lib is pinned at 2.0-1+deb12u9, and Debian has 2.0-1+deb12u10"],
        )

    def test_the_latest_version_passes(self):
        self.assertEqual(stale_pins({"lib": "2.0-1+deb12u10"}, OFFERS), [])
