class Solution {
    public int maxSubArray(int[] nums) {
        int best = nums[0];
        int current = 0;
        for (int number : nums) {
            current = Math.max(number, current + number);
            best = Math.max(best, current);
        }
        return best;
    }
}
