// Runs one pass of a work-item of OpenCL C; see src/compiler/clc/general/protocol.hpp.

void main() {
    fragpu_pass();
#ifdef fragpu_has_canary
    if (fragpu_loops_were_cut()) fragpu_window0.x |= 0x80000000u;  // Status::cut_bit
#endif
}
