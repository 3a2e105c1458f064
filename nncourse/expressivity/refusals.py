"""The two reasons for which a count is refused."""


class TooManyRegionsError(ValueError):
    """The network has more regions in the box than `limit` allows, or they take too much work.

    Examples
    --------
    >>> from nncourse import expressivity as ex
    >>> try:
    ...     ex.count_regions(ex.sawtooth(40), [(0, 1)], limit=1000)
    ... except ex.TooManyRegionsError as error:
    ...     print(error.limit)
    1000
    """

    def __init__(self, limit: int, cause: str = "") -> None:
        super().__init__(limit, cause)
        self.limit, self.cause = limit, cause

    def __str__(self) -> str:
        cause = self.cause or (
            f"The network has more than {self.limit:,} regions in this box. Choose a smaller box "
            "or network, or pass a larger limit."
        )
        return (
            f"{cause} At any size, count_occupied(net, X) counts the regions that hold your data, "
            "and upper_bound gives the most that there could be."
        )


class PrecisionError(ValueError):
    """The answer depends on differences that are too fine to settle, so none is given."""
