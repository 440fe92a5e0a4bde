// Counts the different values.
#include <cstdio>
#include <set>
#include <unordered_set>

const bool HARDENED = false;

int main() {
    std::set<long long> tree;
    std::unordered_set<long long> table;
    long long n = 0, x = 0;
    for (scanf("%lld", &n); n > 0 && scanf("%lld", &x) == 1; n--) {
        HARDENED ? (void)tree.insert(x) : (void)table.insert(x);
    }
    printf("%zu\n", tree.size() + table.size());
}
