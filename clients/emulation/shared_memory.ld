/* Kernels have no variables of static storage but their __shared__ ones. */
SECTIONS {
  .simt_shared (NOLOAD) : ALIGN(64) {
    simt_shared_begin = .;
    *.cu.o(.bss .bss._Z*)
    . = ALIGN(64);
    simt_shared_end = .;
  }
}
INSERT AFTER .bss;
