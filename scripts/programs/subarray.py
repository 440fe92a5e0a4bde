class Solution:
    def maxSubArray(self, nums: list[int]) -> int:
        best = nums[0]
        current = 0
        for number in nums:
            current = max(number, current + number)
            best = max(best, current)
        return best
