"""Exceptions and warnings. The compiled module raises these too."""

import pickle


class Error(ValueError):
    """Bad input. "No route" is an answer and never an error."""


class PositionError(Error):
    """A position is outside the grid, blocked, or inside the clearance margin."""

    def __init__(
        self,
        message: str,
        position: tuple[int, int] | None = None,
        nearest: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(message)
        self.position = position
        """The ``(row, column)`` at fault."""
        self.nearest = nearest
        """The nearest free cell, if the position is on the grid and there is one."""


class OptionError(Error):
    """An argument is out of range or of the wrong shape, or two arguments conflict."""


class KeywordError(OptionError, TypeError):
    """An unknown keyword. It is a `TypeError` too, as from any Python function."""


class MapError(Error):
    """A file, text or array is no map or is ambiguous, or a map lacks a resolution."""


class LimitError(Error):
    """A grid's size or a weight is over its limit."""


class PickleError(Error, pickle.UnpicklingError):
    """A pickle is damaged, or comes from a later release."""


class MapWarning(UserWarning):
    """A reader had to guess, or a change to a grid did nothing."""
