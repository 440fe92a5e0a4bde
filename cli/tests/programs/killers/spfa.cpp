// Prints the distance from the first vertex of an undirected graph to the last.
#include <cstdio>
#include <queue>
#include <vector>

const bool HARDENED = false;

int main() {
    int n = 0, m = 0, u = 0, v = 0, w = 0;
    scanf("%d %d", &n, &m);
    std::vector<std::vector<std::pair<int, int>>> edges(n + 1);
    while (m-- > 0 && scanf("%d %d %d", &u, &v, &w) == 3) {
        edges[u].push_back({v, w});
        edges[v].push_back({u, w});
    }
    std::vector<long long> distance(n + 1, 1e18);
    std::vector<char> is_waiting(n + 1);
    // By the negated distance, or else by the negated time of arrival.
    std::priority_queue<std::pair<long long, int>> waiting;
    long long clock = distance[1] = 0;
    for (waiting.push({0, 1}); !waiting.empty();) {
        u = waiting.top().second;
        waiting.pop();
        if (!is_waiting[u] && clock++ > 0) continue;
        is_waiting[u] = 0;
        for (const auto &edge : edges[u]) {
            if (distance[u] + edge.second >= distance[edge.first]) continue;
            distance[edge.first] = distance[u] + edge.second;
            if (HARDENED || !is_waiting[edge.first]) waiting.push({HARDENED ? -distance[edge.first] : -++clock, edge.first});
            is_waiting[edge.first] = 1;
        }
    }
    printf("%lld\n", distance[n]);
}
