// A correct solution to shark, as people usually write it.
#include <bits/stdc++.h>
using namespace std;

int n, board[20][20], dist[20][20];
int row, column, shark_size = 2, meals, seconds;
const int DR[] = {-1, 0, 0, 1}, DC[] = {0, -1, 1, 0};

bool eat() {
    memset(dist, -1, sizeof dist);
    queue<pair<int, int>> open;
    open.push({row, column});
    dist[row][column] = 0;
    tuple<int, int, int> best{INT_MAX, 0, 0};
    while (!open.empty()) {
        auto [r, c] = open.front();
        open.pop();
        if (board[r][c] > 0 && board[r][c] < shark_size) best = min(best, {dist[r][c], r, c});
        for (int d = 0; d < 4; d++) {
            int y = r + DR[d], x = c + DC[d];
            if (y < 0 || x < 0 || y >= n || x >= n || dist[y][x] >= 0 || board[y][x] > shark_size) continue;
            dist[y][x] = dist[r][c] + 1;
            open.push({y, x});
        }
    }
    if (get<0>(best) == INT_MAX) return false;
    seconds += get<0>(best);
    row = get<1>(best);
    column = get<2>(best);
    board[row][column] = 0;
    if (++meals == shark_size) shark_size++, meals = 0;
    return true;
}

int main() {
    cin >> n;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            cin >> board[r][c];
            if (board[r][c] == 9) row = r, column = c, board[r][c] = 0;
        }
    while (eat()) {
    }
    cout << seconds << '\n';
}
