// A correct solution that relies on its globals, constructors included, starting anew.
#include <bits/stdc++.h>
using namespace std;

map<int, int> seen, ways;
queue<int> waiting;
const int n = *istream_iterator<int>(cin), k = *istream_iterator<int>(cin);

int main() {
    seen[n] = ways[n] = 1;
    for (waiting.push(n); !waiting.empty(); waiting.pop()) {
        const int at = waiting.front();
        for (int to : {at - 1, at + 1, 2 * at}) {
            if (to < 0 || to > 2 * max(n, k) + 2) continue;
            if (seen.emplace(to, seen[at] + 1).second) waiting.push(to);
            if (seen[to] == seen[at] + 1) ways[to] += ways[at];
        }
    }
    cout << seen[k] - 1 << '\n' << ways[k] << '\n';
}
