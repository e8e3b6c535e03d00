"""The manual is complete, and its examples are true."""

import re
import unittest
from fnmatch import fnmatch

from shell import IS_UPDATING, ROOT, query, run, scratch_project

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
INDEX = ROOT / "docs/reference.md"
# An example, and the output that follows it if it has any.
EXAMPLE = re.compile(r"(?ms)^```sql\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?")


def text_of(paths):
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def table_in(path, name):
    """The source of a C++ table, from its name to the brace that ends the statement."""
    return re.search(rf"constexpr [^;]*?\b{name}\b(.*?)\}}\)?;$", text_of([ROOT / path]), re.S | re.M)[1]


def public_names():
    keys = table_in("core/definition/column.h", "kColumnKeys")
    options = table_in("core/definition/options.cpp", "kOptions")
    listed = query("""SELECT name FROM pragma_function_list WHERE name LIKE 'xlsx%'
        UNION SELECT name FROM pragma_module_list WHERE name LIKE 'xlsx%'
        UNION SELECT name FROM pragma_collation_list WHERE name LIKE 'xlsx%'
        UNION SELECT key FROM xlsx_settings""")
    return listed + re.findall(r'\{"(\w+)"', options) + re.findall(r'"(\w+)"', keys)


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", text_of([page]))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def with_true_output(page):
    """The page as it should read. Its examples run in order, in one shell."""
    examples = [match[1] for match in EXAMPLE.finditer(page)]
    with scratch_project() as folder:
        _, output = run(folder, ".load build/xlsx\n.mode table --wrap 0\n" + ".print @next\n".join(examples))
    outputs = iter(output.split("@next\n"))

    def rewritten(match):
        shown = next(outputs)
        return f"```sql\n{match[1]}```\n" + (f"\n```text\n{shown}```\n" if shown else "")

    return EXAMPLE.sub(rewritten, page)


class Manual(unittest.TestCase):
    maxDiff = None

    def test_every_name_has_an_entry_and_a_test(self):
        manual = text_of(page for page in PAGES[1:] if page != INDEX)
        tests = text_of((ROOT / "tests/sql").glob("*.sql"))
        names = public_names()
        self.assertGreater(len(names), 70)
        self.assertEqual([name for name in names if not re.search(rf"`{name}\b", manual)], [], "not in docs/")
        self.assertEqual(
            [name for name in names if not re.search(rf"\b{name}\b", tests)], [], "not in tests/sql/"
        )

    def test_the_index_has_every_name(self):
        listed = re.findall(r"`([\w*]+)`", text_of([INDEX]))
        missing = [name for name in public_names() if not any(fnmatch(name, entry) for entry in listed)]
        self.assertEqual(missing, [])

    def test_examples_give_what_they_show(self):
        for path in PAGES:
            page = path.read_text(encoding="utf-8")
            if IS_UPDATING:
                path.write_text(page := with_true_output(page), encoding="utf-8")
            with self.subTest(path.name):
                self.assertEqual(page, with_true_output(page))

    def test_links_lead_somewhere(self):
        for path in [*PAGES, ROOT / "CHANGELOG.md"]:
            for target, anchor in re.findall(
                r"\]\(([^)#:]*)(?:#([^)]+))?\)", path.read_text(encoding="utf-8")
            ):
                page = path.parent / target if target else path
                self.assertTrue(page.exists(), f"{path.name}: {target}")
                if anchor:
                    self.assertIn(anchor, anchors_of(page), f"{path.name}: {target}")
