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


def outputs_of(examples):
    """What each example prints, when they run in order in one shell."""
    with scratch_project() as folder:
        _, output = run(folder, ".load build/xlsx\n.mode table --wrap 0\n" + ".print @next\n".join(examples))
    return output.split("@next\n")


def with_true_output(page):
    """The page as it should read."""
    outputs = iter(outputs_of([match[1] for match in EXAMPLE.finditer(page)]))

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

    def test_all_examples_can_be_typed_twice_in_one_shell(self):
        examples = EXAMPLE.findall(text_of([PAGES[0], ROOT / "docs/guide.md", *PAGES]))
        twice = [example for example in examples for _ in range(2)]
        got = outputs_of([sql for sql, _ in twice])
        for (sql, shown), output in zip(twice, got, strict=True):
            self.assertEqual(output, shown, sql)

    def test_every_code_of_a_problem_is_listed(self):
        names = re.findall(r"(?m)^  k(\w+),", text_of([ROOT / "core/base/problem_code.h"]))
        codes = {re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower() for name in names}
        table = text_of([ROOT / "docs/problems.md"]).split("| `code` | Meaning |")[1].split("\n\n")[0]
        listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\| (.*?) \|", table)))
        self.assertEqual(set(listed), codes)

    def test_the_listed_functions_are_those_that_are_calculated(self):
        table = text_of([ROOT / "docs/calculating.md"]).split("| Family | Functions |")[1].split("\n\n")[0]
        listed = set(re.findall(r"(?<= )[A-Z][A-Z\d.]*(?= )", table))
        sources = [*(ROOT / "core/calc/functions").glob("*.cpp"), ROOT / "core/calc/compiler.cpp"]
        named = set(re.findall(r'"([A-Z][A-Z\d.]*)"', text_of(sources)))
        # The file's spellings of # and @, a declined function, and prefixes of units.
        self.assertEqual(listed, named - {"ANCHORARRAY", "SINGLE", "RAND", *"EGMPYZ"})

    def test_the_manual_stays_short(self):
        self.assertLessEqual(len(PAGES[1:]), 22)
        self.assertLessEqual(len(text_of(PAGES[1:]).split()), 25_000)

    def test_links_lead_somewhere(self):
        for path in [*PAGES, ROOT / "CHANGELOG.md"]:
            for target, anchor in re.findall(
                r"\]\(([^)#:]*)(?:#([^)]+))?\)", path.read_text(encoding="utf-8")
            ):
                page = path.parent / target if target else path
                self.assertTrue(page.exists(), f"{path.name}: {target}")
                if anchor:
                    self.assertIn(anchor, anchors_of(page), f"{path.name}: {target}")
