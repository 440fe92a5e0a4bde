class Solution:
    def maxSubArray(self, nums: list[int]) -> int:
        return max(sum(nums[start:end]) for end in range(1, len(nums) + 1) for start in range(end))
