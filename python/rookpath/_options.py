"""The keywords of each call, for type checkers. The compiled module checks them at run time."""

from collections.abc import Iterable, Mapping
from typing import TypedDict


class MoverOptions(TypedDict, total=False):
    facing: str | Iterable[str] | None
    end_facing: str | Iterable[str] | None
    diagonal: bool | None
    cut_corners: bool | None
    min_run: float | None
    max_run: float | None
    max_bend: int | None
    snap: float | None


class TradeoffOptions(MoverOptions, total=False):
    max_turns: int | None


class MeasureOptions(MoverOptions, total=False):
    minimize: str | None
    turn_cost: float | None


class RouteOptions(MeasureOptions, TradeoffOptions, total=False):
    closest: bool | None


class ReadOptions(TypedDict, total=False):
    map_format: str | None
    blocked: str | None
    free: str | None
    weight: Mapping[str, float] | None
    values: str | None
    skip_lines: int | None
    skip_columns: int | None
    threshold: int | None
    invert: bool | None
    unknown: str | None
