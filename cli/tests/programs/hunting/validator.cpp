#include "testlib.h"

int main(int argc, char **argv) {
    registerValidation(argc, argv);
    const int n = inf.readInt(0, 60000, "n");
    inf.readEoln();
    for (int i = 0; i < n; i++) {
        ensuref(inf.readInt(1, 1000000, "a") != 1000000, "a million is too much");
        inf.readEoln();
    }
    inf.readEof();
}
