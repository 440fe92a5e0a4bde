/* A correct solution that relies on its globals starting at zero. */
#include <stdio.h>

int seen[200003], ways[200003], queue[200003], head, tail;

int main(void) {
    int n, k;
    if (scanf("%d %d", &n, &k) != 2) return 1;
    const int end = 2 * (n > k ? n : k) + 2;
    seen[n] = ways[n] = 1;
    queue[tail++] = n;
    while (head < tail) {
        const int at = queue[head++], moves[] = {at - 1, at + 1, 2 * at};
        for (int move = 0; move < 3; move++) {
            const int to = moves[move];
            if (to < 0 || to > end) continue;
            if (!seen[to]) seen[to] = seen[at] + 1, queue[tail++] = to;
            if (seen[to] == seen[at] + 1) ways[to] += ways[at];
        }
    }
    printf("%d\n%d\n", seen[k] - 1, ways[k]);
}
