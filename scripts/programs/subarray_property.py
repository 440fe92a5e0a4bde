"""The same test in Hypothesis: `subarray_property.py MODULE CASES`."""

import importlib
import sys

from hypothesis import given, settings, strategies
from subarray_brute import Solution

tested = importlib.import_module(sys.argv[1]).Solution()


@settings(max_examples=int(sys.argv[2]), database=None, deadline=None)
@given(strategies.lists(strategies.integers(-10_000, 10_000), min_size=1, max_size=12))
def agrees(nums: list[int]) -> None:
    assert tested.maxSubArray(nums) == Solution().maxSubArray(nums)


agrees()
