"""Keep a refusal to seconds and under 1 GB, without looking at a clock."""

from nncourse.expressivity.question import DEFAULT_LIMIT, Question
from nncourse.expressivity.refusals import PrecisionError, TooManyRegionsError

MOST_BYTES = 650e6
MOST_STEPS = 8e8  # a step is one look at a link or a value
MOST_PRODUCTS = 3e7  # of Python integers


class Budget:
    """The work that one count may do. A `limit` above the default raises it in proportion."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.allowance = max(1, (question.own_limit or 0) / DEFAULT_LIMIT)
        self.steps = self.products = 0

    def spend(self, steps: int = 0, products: int = 0) -> None:
        self.steps += steps
        self.products += products
        if self.steps > MOST_STEPS * self.allowance:
            raise self._too_much("time")
        if self.products > MOST_PRODUCTS * self.allowance:
            raise PrecisionError(
                "Too many units switch within rounding error of a region's corner to settle them "
                "all exactly. Repeated units cause this, and so do very thin regions. Choose a "
                f"smaller box or network, or allow more work with {self._larger_limit}. At any "
                "size, count_occupied(net, X) counts the regions that hold your data."
            )

    def hold(self, n_bytes: int) -> None:
        if n_bytes > MOST_BYTES * self.allowance:
            raise self._too_much("memory")

    @property
    def _larger_limit(self) -> str:
        return f"limit={round(4 * DEFAULT_LIMIT * self.allowance):_}"

    def _too_much(self, what: str) -> TooManyRegionsError:
        return TooManyRegionsError(
            self.question.limit,
            f"The regions in this box would take too much {what} to count exactly. Choose a "
            f"smaller box or network, or allow four times as much with {self._larger_limit}.",
        )
