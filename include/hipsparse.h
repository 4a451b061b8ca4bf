/** @file The path that programs written before ROCm 5.2 include. */
#include <hipsparse/hipsparse.h>
