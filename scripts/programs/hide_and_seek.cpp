// A correct solution to hide-and-seek, as people usually write it.
#include <cstdio>
#include <cstring>
#include <queue>
using namespace std;

const int LIMIT = 100000;
int dist[LIMIT + 1];
int ways[LIMIT + 1];

int main() {
    int n, k;
    if (scanf("%d %d", &n, &k) != 2) return 1;
    memset(dist, -1, sizeof dist);
    dist[n] = 0;
    ways[n] = 1;
    queue<int> open;
    open.push(n);
    while (!open.empty()) {
        int x = open.front();
        open.pop();
        if (x == k) break;
        for (int y : {x - 1, x + 1, 2 * x}) {
            if (y < 0 || y > LIMIT) continue;
            if (dist[y] == -1) {
                dist[y] = dist[x] + 1;
                ways[y] = ways[x];
                open.push(y);
            } else if (dist[y] == dist[x] + 1) {
                ways[y] += ways[x];
            }
        }
    }
    printf("%d\n%d\n", dist[k], ways[k]);
}
