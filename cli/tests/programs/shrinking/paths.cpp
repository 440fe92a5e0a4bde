// The length of the shortest path from the first vertex to the last, or -1.
#include <algorithm>
#include <cstdio>

const int FAR = 1000000;
int length[21][21];

int main() {
    int n, m, a, b, weight;
    if (std::scanf("%d %d", &n, &m) != 2) return 1;
    for (auto &row : length) std::fill(row, row + 21, FAR);
    while (std::scanf("%d %d %d", &a, &b, &weight) == 3) length[a][b] = std::min(length[a][b], weight);
    for (int via = 1; via <= n; via++)
        for (a = 1; a <= n; a++)
            for (b = 1; b <= n; b++) length[a][b] = std::min(length[a][b], length[a][via] + length[via][b]);
    std::printf("%d\n", length[1][n] < FAR ? length[1][n] : -1);
}
