// Stores x in the `run_length` texels of the result from `run_start` on, and leaves the others as they are.

void run(int texel) {
    if (uint(texel - run_start) < uint(run_length)) result_store(texel, x_texel(texel - run_start));
}
