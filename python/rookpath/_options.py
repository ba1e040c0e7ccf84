"""The keywords of each call, for type checkers. The compiled module checks them at run time."""

from collections.abc import Iterable, Mapping
from typing import SupportsFloat, SupportsIndex, TypedDict

from ._arrays import HeadingSets, Positions


class _EveryCall(TypedDict, total=False):
    facing: str | Iterable[str] | None
    end_facing: str | Iterable[str] | None
    diagonal: bool | None
    cut_corners: bool | None
    snap: SupportsFloat | None
    reverse_cost: SupportsFloat | None


class _Objective(TypedDict, total=False):
    minimize: str | None
    turn_cost: SupportsFloat | None
    speed: SupportsFloat | None
    turn_time: SupportsFloat | None


class _Range(TypedDict, total=False):
    within: SupportsFloat | None


class _Crossings(TypedDict, total=False):
    crossing_cost: SupportsFloat | None
    no_crossings: bool | None


class MoverOptions(_EveryCall, total=False):
    min_run: SupportsFloat | None
    max_run: SupportsFloat | None
    max_bend: SupportsIndex | None


class TradeoffOptions(MoverOptions, total=False):
    max_turns: SupportsIndex | None
    centre: bool | None
    center: bool | None


class MeasureOptions(MoverOptions, _Objective, total=False):
    pass


class BatchOptions(MeasureOptions, TradeoffOptions, total=False):
    closest: bool | None


class RouteOptions(BatchOptions, total=False):
    via: Positions | None
    via_facing: HeadingSets
    any_order: bool | None


class FieldOptions(MeasureOptions, _Range, total=False):
    pass


class FlowOptions(_EveryCall, _Objective, _Range, total=False):
    pass


class WireOptions(_Crossings, total=False):
    turn_cost: SupportsFloat | None
    min_run: SupportsFloat | None
    centre: bool | None
    center: bool | None
    snap: SupportsFloat | None


class QueryOptions(RouteOptions, _Range, _Crossings, total=False):
    pass


class ReadOptions(TypedDict, total=False):
    map_format: str | None
    blocked: str | None
    free: str | None
    weight: Mapping[str, float] | None
    arrows: bool | None
    empty: str | None
    values: str | None
    blocked_value: SupportsFloat | Iterable[SupportsFloat] | None
    free_value: SupportsFloat | Iterable[SupportsFloat] | None
    value_weight: Mapping[int, float] | Mapping[float, float] | None
    weight_scale: SupportsFloat | None
    skip_lines: SupportsIndex | None
    skip_columns: SupportsIndex | None
    threshold: SupportsIndex | None
    invert: bool | None
    unknown: str | None
    layer: str | Iterable[str] | None
    sheet: str | None
