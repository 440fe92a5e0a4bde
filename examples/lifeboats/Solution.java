import java.util.Arrays;

/** The fewest boats for some people. A boat takes at most two, who together weigh at most the limit. */
class Solution {
    public int solution(int[] people, int limit) {
        Arrays.sort(people);
        int boats = 0;
        // The mistake: the lightest should go with the heaviest, and not with the next lightest.
        for (int next = 0; next < people.length; boats++) {
            boolean twoFit = next + 1 < people.length && people[next] + people[next + 1] <= limit;
            next += twoFit ? 2 : 1;
        }
        return boats;
    }
}
