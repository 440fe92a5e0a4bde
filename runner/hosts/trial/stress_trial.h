/* What a C or C++ source with switched edits refers to. stress_trial.c defines it. */
#ifdef __cplusplus
extern "C" {
#endif

/* The number of the edit that is switched on; 0 for none. */
extern int stress_edit;
/* Notes that a line has been reached, and returns 1. */
int stress_reach(int line);
/* Notes the value that a variable has at a line. */
void stress_watch(int line, const char *name, long double value);

#ifdef __cplusplus
}
#endif
