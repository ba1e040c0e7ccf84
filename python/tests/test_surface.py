"""The public names, keywords and attributes. `surface.txt` may gain lines and never lose one."""

import inspect
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

import rookpath
from rookpath import _options

RELEASED = Path(__file__).with_name("surface.txt").read_text().splitlines()


def parameters(path, function):
    """A line for each parameter, with its place if it has one, and its default."""
    given = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(given):
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        if parameter.kind is parameter.VAR_KEYWORD:
            options = getattr(_options, re.fullmatch(r"Unpack\[(\w+)]", parameter.annotation)[1])
            yield from (f"{path}(**{name})" for name in options.__annotations__)
        elif parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"{path}({place}: {parameter.name}{default})"
        else:
            yield f"{path}({parameter.kind.description}: {parameter.name}{default})"


def members():
    """Each public object with its dotted path."""
    yield from ((f"dask.{name}", getattr(rookpath.dask, name)) for name in rookpath.dask.__all__)
    for name in rookpath.__all__:
        cls = getattr(rookpath, name)
        yield name, cls
        yield from ((f"{name}.{key}", getattr(cls, key)) for key in vars(cls) if key[0] != "_")


def surface():
    for path, member in members():
        yield path
        if inspect.isclass(member):
            if issubclass(member, Exception):
                yield from (f"{path} is a {base.__name__}" for base in member.__mro__[1:-3])
                yield from (f"{path}.{name}" for name in vars(member("")))
        elif callable(member):
            yield from parameters(path, member)


def test_nothing_is_removed():
    assert sorted(set(RELEASED) - set(surface())) == []


def test_additions_are_recorded():
    assert sorted(set(surface()) - set(RELEASED)) == [], "add these lines to surface.txt"


def test_every_released_option_is_taken(tmp_path):
    grid = rookpath.Grid.from_text("A.B")
    (tmp_path / "map.txt").write_text("A.B")
    ends = [(0, 0), (0, 2)]
    arguments = {
        "from_text": ["A.B"],
        "load": [tmp_path / "map.txt"],
        "batch": ends,
        "matrix": ends,
    }
    options = re.findall(r"^Grid\.(\w+)\(\*\*(\w+)\)$", "\n".join(RELEASED), re.MULTILINE)
    assert len(options) > 80
    for method, option in options:
        getattr(grid, method)(*arguments.get(method, []), **{option: None})


def test_every_option_that_is_taken_is_typed():
    grid = rookpath.Grid.from_text("A.B")
    for call, typed in [
        (lambda: grid.route(unheard_of=1), _options.RouteOptions),
        (lambda: grid.from_text("A.B", unheard_of=1), _options.ReadOptions),
    ]:
        with pytest.raises(rookpath.KeywordError) as caught:
            call()
        assert set(str(caught.value).split(" are ")[1].split(", ")) == set(typed.__annotations__)


def test_everything_has_a_docstring():
    assert [path for path, member in members() if not member.__doc__] == []


def test_version():
    assert rookpath.__version__ == version("rookpath")


def test_numpy_is_the_only_import():
    script = """
import sys, numpy
before = set(sys.modules)
import rookpath
added = {name.split(".")[0] for name in set(sys.modules) - before}
print(*added - sys.stdlib_module_names - {"numpy"})
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"rookpath"]


def test_stubs_match_the_compiled_module(root):
    command = [sys.executable, "-m", "mypy.stubtest", "rookpath._core"]
    result = subprocess.run(command, cwd=root / "python", capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
