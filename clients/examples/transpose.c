/* Transposes a 2 x 3 matrix. The same text builds on every backend, as C or as C++. */
#include <hip/hip_runtime.h>
#include <hipsparse/hipsparse.h>
#include <stdio.h>

#define CHECK(call) \
  if ((call) != 0) return fprintf(stderr, "failed: %s\n", #call), 1

typedef struct {
  double values[3];
  int offsets[4];
  int indices[3];
} Matrix;

int main(void) {
  /* 1 0 2
     0 3 0 */
  Matrix matrix = {{1, 2, 3}, {0, 2, 3}, {0, 2, 1}};
  Matrix* csr = NULL;
  Matrix* csc = NULL;
  hipsparseHandle_t handle = NULL;
  if (hipsparseCreate(&handle) != HIPSPARSE_STATUS_SUCCESS) {
    return fprintf(stderr, "no handle could be made: is there a GPU for this build?\n"), 1;
  }
  CHECK(hipMalloc((void**)&csr, sizeof matrix));
  CHECK(hipMalloc((void**)&csc, sizeof matrix));
  CHECK(hipMemcpy(csr, &matrix, sizeof matrix, hipMemcpyHostToDevice));

  CHECK(hipsparseDcsr2csc(handle, 2, 3, 3, csr->values, csr->offsets, csr->indices, csc->values,
                          csc->indices, csc->offsets, HIPSPARSE_ACTION_NUMERIC,
                          HIPSPARSE_INDEX_BASE_ZERO));

  CHECK(hipMemcpy(&matrix, csc, sizeof matrix, hipMemcpyDeviceToHost));
  for (int column = 0; column < 3; ++column) {
    for (int k = matrix.offsets[column]; k < matrix.offsets[column + 1]; ++k) {
      printf("(%d, %d) = %g\n", column, matrix.indices[k], matrix.values[k]);
    }
  }
  CHECK(hipFree(csr));
  CHECK(hipFree(csc));
  CHECK(hipsparseDestroy(handle));
  CHECK(hipDeviceReset());
  return 0;
}
