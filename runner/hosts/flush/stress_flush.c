/* Shows what a C or C++ program that waits for input has left in its buffers, where there is no fork server to do so.
 * It is compiled in the program's own language. */
#include <stdio.h>
#include <stdlib.h>
#ifdef __cplusplus
#include <iostream>
#endif

static void flush_and_exit(int status) {
#ifdef __cplusplus
    std::cout.flush();
#endif
    fflush(stdout);
    _Exit(status);
}

#ifdef _WIN32
#include <windows.h>

/* Windows has no SIGTERM, so stress makes a file. */
static DWORD WINAPI await_file(void *name) {
    while (GetFileAttributesA((const char *)name) == INVALID_FILE_ATTRIBUTES) Sleep(50);
    flush_and_exit(0);
    return 0;
}

static void await_request(void) {
    CreateThread(NULL, 1 << 20, await_file, (void *)".stress-flush", STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
}
#else
#include <signal.h>

static void await_request(void) { signal(SIGTERM, flush_and_exit); }
#endif

__attribute__((constructor)) static void start(void) {
    if (getenv("STRESS_FLUSH")) await_request();
}
