// The greatest sum of a non-empty stretch of an array. This solution has a bug.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    int best = a[0], here = 0;
    for (int x : a) {
        here += x;
        best = max(best, here);
        if (x < 0) here = 0;
    }
    cout << best << '\n';
}
