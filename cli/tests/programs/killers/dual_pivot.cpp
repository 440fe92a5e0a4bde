// Prints the median, after a sort that takes two pivots from five items, as Java's did before version 14.
#include <algorithm>
#include <cstdio>
#include <random>

const bool HARDENED = false;
int a[400000];

void sort(int left, int right) {
    while (right - left >= 47) {
        const int size = right - left + 1, seventh = size / 8 + size / 64 + 1, middle = (left + right) / 2;
        int five[5];
        for (int i = 0; i < 5; i++) five[i] = a[middle + (i - 2) * seventh];
        std::sort(five, five + 5);
        if (std::adjacent_find(five, five + 5) != five + 5) break;
        for (int i = 0; i < 5; i++) a[middle + (i - 2) * seventh] = five[i];
        std::swap(a[left], a[middle - seventh]);
        std::swap(a[right], a[middle + seventh]);
        int less = left + 1, great = right - 1;
        for (int k = less; k <= great; k++) {
            if (a[k] > a[right]) {
                while (k < great && a[great] > a[right]) great--;
                std::swap(a[k], a[great--]);
            }
            if (a[k] < a[left]) std::swap(a[k], a[less++]);
        }
        std::swap(a[left], a[less - 1]);
        std::swap(a[right], a[great + 1]);
        sort(left, less - 2);
        sort(less, great);
        left = great + 2;
    }
    std::sort(a + left, a + right + 1);
}

int main() {
    int n = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    if (HARDENED) std::shuffle(a, a + n, std::mt19937(1));
    sort(0, n - 1);
    printf("%d\n", a[n / 2]);
}
