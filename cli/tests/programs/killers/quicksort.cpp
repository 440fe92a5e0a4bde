// Prints the median, after a quicksort.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

const bool HARDENED = false;
int a[400000];

void quicksort(int low, int high) {
    while (low < high) {
        const int x = a[low], y = a[(low + high) / 2], z = a[high];
        const int median = std::max(std::min(x, y), std::min(std::max(x, y), z));
        const int pivot = HARDENED ? a[low + rand() % (high - low + 1)] : median;
        int i = low, j = high;
        while (i <= j) {
            while (a[i] < pivot) i++;
            while (a[j] > pivot) j--;
            if (i <= j) std::swap(a[i++], a[j--]);
        }
        quicksort(low, j);
        low = i;
    }
}

int main() {
    int n = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    quicksort(0, n - 1);
    printf("%d\n", a[n / 2]);
}
