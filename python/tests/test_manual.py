"""The Python examples of the README, the manual and the docstrings, run as they are written."""

import doctest
import re
import shutil
from pathlib import Path

import pytest

import rookpath

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
    if BLOCK.search(page.read_text("utf-8"))
]


def run_session(text, names, page, line=0):
    session = doctest.DocTestParser().get_doctest(text, names, page, page, line)
    result = doctest.DocTestRunner(verbose=False).run(session, clear_globs=False)
    assert result.attempted and not result.failed
    names.update(session.globs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    # What the examples write lands here.
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text("utf-8"), {}
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start(2))
        if block[1] == "pycon" or block[2].startswith(">>>"):
            run_session(block[2], names, str(page), line)
        else:
            exec(compile("\n" * line + block[2], page, "exec"), names)


def test_the_python_page_is_among_them():
    assert ROOT / "docs/python.md" in PAGES


def test_the_docstring():
    run_session(rookpath.__doc__, {"Grid": rookpath.Grid}, rookpath.__file__)
