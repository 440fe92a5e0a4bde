// A correct solution to bread, as people usually write it.
#include <climits>
#include <cstdio>
#include <cstring>
#include <queue>
#include <utility>
using namespace std;
using Cell = pair<int, int>;

int n, m, camp[15][15], dist[15][15];
bool closed[15][15], arrived[30];
Cell store[30], person[30];
const int DR[] = {-1, 0, 0, 1}, DC[] = {0, -1, 1, 0};

bool inside(int r, int c) { return r >= 0 && c >= 0 && r < n && c < n; }

void search_from_store(int i) {
    memset(dist, -1, sizeof dist);
    queue<Cell> open;
    open.push(store[i]);
    dist[store[i].first][store[i].second] = 0;
    while (!open.empty()) {
        auto [r, c] = open.front();
        open.pop();
        for (int d = 0; d < 4; d++) {
            int y = r + DR[d], x = c + DC[d];
            if (!inside(y, x) || dist[y][x] >= 0 || closed[y][x]) continue;
            dist[y][x] = dist[r][c] + 1;
            open.push({y, x});
        }
    }
}

void step(int i) {
    search_from_store(i);
    auto [r, c] = person[i];
    int shortest = INT_MAX;
    for (int d = 0; d < 4; d++) {
        int y = r + DR[d], x = c + DC[d];
        if (inside(y, x) && dist[y][x] >= 0 && dist[y][x] < shortest) shortest = dist[y][x], person[i] = {y, x};
    }
}

void appear(int i) {
    search_from_store(i);
    int nearest = INT_MAX;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            if (!camp[r][c] || closed[r][c] || dist[r][c] < 0) continue;
            if (dist[r][c] < nearest) nearest = dist[r][c], person[i] = {r, c};
        }
    closed[person[i].first][person[i].second] = true;
}

int main() {
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            if (scanf("%d", &camp[r][c]) != 1) return 1;
    for (int i = 0; i < m; i++) {
        int r, c;
        if (scanf("%d %d", &r, &c) != 2) return 1;
        store[i] = {r - 1, c - 1};
    }
    int minute = 0, entered = 0, done = 0;
    while (done < m) {
        minute++;
        for (int i = 0; i < entered; i++)
            if (!arrived[i]) step(i);
        for (int i = 0; i < entered; i++) {
            if (arrived[i] || person[i] != store[i]) continue;
            arrived[i] = true;
            closed[store[i].first][store[i].second] = true;
            done++;
        }
        if (entered < m) appear(entered++);
    }
    printf("%d\n", minute);
}
