// For a kernel that works along one axis. `k` is the index along it, and the axes on each side are joined.

#if has_inner
#define INDICES int outer, int k, int inner
#define along(array, at) array(outer, at, inner)
#else
#define INDICES int outer, int k
#define along(array, at) array(outer, at)
#endif
