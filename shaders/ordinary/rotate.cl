__kernel void run(__global float* restrict out, __global const float* restrict image, float sine,
                  float cosine, int n) {
    const int col = get_global_id(0), row = get_global_id(1);
    if (col >= n || row >= n) return;
    const float middle = 0.5f * n, y = row - middle, x = col - middle;
    const float from_y = middle + cosine * y - sine * x, from_x = middle + sine * y + cosine * x;
    const float top = floor(from_y), left = floor(from_x);
    __global const float* upper = image + clamp((int)top, 0, n - 1) * n;
    __global const float* lower = image + clamp((int)top + 1, 0, n - 1) * n;
    const int first = clamp((int)left, 0, n - 1), second = clamp((int)left + 1, 0, n - 1);
    const float across = from_x - left;
    out[row * n + col] =
        mix(mix(upper[first], upper[second], across), mix(lower[first], lower[second], across), from_y - top);
}
