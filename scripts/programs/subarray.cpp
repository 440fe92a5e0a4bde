#include <bits/stdc++.h>
using namespace std;

class Solution {
public:
    int maxSubArray(vector<int>& nums) {
        int best = nums[0], current = 0;
        for (int number : nums) {
            current = max(number, current + number);
            best = max(best, current);
        }
        return best;
    }
};
