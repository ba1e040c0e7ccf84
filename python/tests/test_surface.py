"""The public names, keywords and attributes. `surface.txt` may gain lines and never lose one."""

import functools
import inspect
import re
import subprocess
import sys
import warnings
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
        inherited = [] if issubclass(cls, Exception) else cls.__mro__[1:]
        owners = [cls, *(base for base in inherited if base.__module__.startswith("rookpath"))]
        keys = {key for owner in owners for key in vars(owner) if key[0] != "_"}
        yield from ((f"{name}.{key}", getattr(cls, key)) for key in keys)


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


# For each option: a map, a value, and the other keywords with which that value changes the answer.
YARD = "A.~~~~.\n.#.....\n...#~.B"
JOG = "A......\n......B"
QUERY_OPTIONS = {
    "minimize": (YARD, "turns", {}),
    "turn_cost": (YARD, 3, {}),
    "facing": (YARD, "W", {"turn_cost": 1}),
    "end_facing": (YARD, "N", {"turn_cost": 1}),
    "diagonal": ("A..\n...\n..B", True, {}),
    "cut_corners": ("A#\n.B", True, {}),
    "max_turns": (YARD, 0, {}),
    "min_run": ("A.\n.B", 1.5, {}),
    "max_run": ("A..B", 2.5, {}),
    "max_bend": ("A.B", 90, {"facing": "W"}),
    "closest": ("A.#B", True, {}),
    "snap": (YARD, 1, {}),
    "within": (YARD, 2, {}),
    "reverse_cost": ("A.B", 1.5, {"facing": "W", "end_facing": "W", "turn_cost": 1}),
    "via": (YARD, [(2, 0)], {}),
    "via_facing": (YARD, ["N"], {"via": [(2, 0)]}),
    "any_order": ("A.....B", True, {"via": [(0, 5), (0, 2)]}),
    "centre": (JOG, True, {"facing": "E", "end_facing": "E"}),
    "center": (JOG, True, {"facing": "E", "end_facing": "E"}),
    "speed": (YARD, 2, {}),
    "turn_time": (YARD, 3, {"speed": 1}),
    "crossing_cost": (YARD, 3, {}),
    "no_crossings": (YARD, True, {}),
}
VIA = {"via": [(0, 1)]}
READ_OPTIONS = {
    "map_format": ("A.B", "movingai"),
    "blocked": ("A~B", "~"),
    "free": ("A~B", "~"),
    "weight": ("A~B", {"~": 2}),
    "values": ("0,1\n1,1", "weights"),
    "skip_lines": ("A.B\n...", 1),
    "skip_columns": ("..B\n...", 1),
    "threshold": ("A.B", 100),
    "invert": ("A.B", True),
    "unknown": ("A.B", "free"),
    "arrows": ("A>B", True),
    "empty": ("2,,3", "blocked"),
    "blocked_value": ("2,3", 2),
    "free_value": ("0,3", [3]),
    "value_weight": ("0,3", {3: 2}),
    "weight_scale": ("2,2", 0.5),
    "layer": ("A.B", "walls"),
    "sheet": ("A.B", "Hall"),
}


def outcome(call, *arguments, **options):
    """What a call gives, as text. A refused value counts, and an unknown keyword does not."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", rookpath.MapWarning)
            result = call(*arguments, **options)
    except rookpath.Error as error:
        assert not isinstance(error, rookpath.KeywordError)
        return str(error)
    return repr(spelled_out(result))


def spelled_out(result):
    if isinstance(result, rookpath.Routes | list):
        return list(map(spelled_out, result))
    return (result, result.commands, result.time) if isinstance(result, rookpath.Route) else result


def ask(method, option, value):
    text, _, others = QUERY_OPTIONS[option]
    grid = rookpath.Grid.from_text(text, weight={"~": 9})
    start, goal = (1, 1) if option == "snap" else grid.starts[0], grid.goals[0]
    if method == "tradeoffs":
        others = {name: given for name, given in others.items() if name != "turn_cost"}
    options = {**others, option: value}
    if method == "field":
        return outcome(grid.field, start=start, **options)
    if method == "reachable":
        return outcome(grid.reachable, start, **options)
    if method == "flow":
        return outcome(lambda: grid.flow(goal, **options).route(start))
    return outcome(getattr(grid, method), start, goal, **options)


def released_options(*methods):
    found = re.findall(r"^Grid\.(\w+)\(\*\*(\w+)\)$", "\n".join(RELEASED), re.MULTILINE)
    assert len(found) > 80
    return [(method, option) for method, option in found if method in methods]


def test_every_released_option_is_taken(tmp_path):
    searches = ["route", "tradeoffs", "batch", "field", "matrix", "reachable", "flow"]
    for method, option in released_options(*searches):
        answer = ask(method, option, QUERY_OPTIONS[option][1])
        assert answer != ask(method, option, None), (method, option)
        assert "cannot obey" not in answer

    for _, option in released_options("prepare"):
        grid = rookpath.Grid.from_text("A.B")
        for value in (None, QUERY_OPTIONS[option][1]):
            others = {"turn_time": {"speed": 1}, "via_facing": VIA, "any_order": VIA}.get(
                option, {}
            )
            assert grid.prepare(**others, **{option: value}) is None
        with pytest.raises(TypeError, match=f"`{option}` must be"):
            grid.prepare(**others, **{option: object()})

    for method, option in released_options("from_text", "load"):
        text, value = READ_OPTIONS[option]
        (tmp_path / "map.txt").write_text(text)
        call, source = getattr(rookpath.Grid, method), tmp_path / "map.txt"
        read = functools.partial(outcome, call, source if method == "load" else text)
        assert read(**{option: value}) != read(**{option: None}), (method, option)


@pytest.mark.parametrize(
    ("method", "typed"),
    [
        ("route", _options.RouteOptions),
        ("batch", _options.BatchOptions),
        ("tradeoffs", _options.TradeoffOptions),
        ("field", _options.FieldOptions),
        ("reachable", _options.FieldOptions),
        ("flow", _options.FlowOptions),
        ("matrix", _options.MeasureOptions),
        ("wires", _options.WireOptions),
    ],
)
def test_each_call_is_typed_with_the_options_that_it_obeys(method, typed):
    answers = {name: ask(method, name, value) for name, (_, value, _) in QUERY_OPTIONS.items()}
    obeyed = {name for name in answers if not answers[name].startswith(f"{method} cannot obey")}
    assert obeyed == {*typed.__annotations__, "facing", "end_facing"}


def test_every_option_that_is_taken_is_typed():
    grid = rookpath.Grid.from_text("A.B")
    for call, typed in [
        (lambda: grid.route(unheard_of=1), _options.QueryOptions),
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
