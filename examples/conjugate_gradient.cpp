// Solves a sparse system A x = b by conjugate gradients: how far a square membrane sags under an even load.
// The scalars are arrays of one element, so the host waits for the device only to test for convergence.
#include <cstdio>
#include <stdexcept>
#include <vector>

#include <fragpu/fragpu.hpp>

using namespace fragpu;

/// Minus the five-point Laplacian, on a grid of n by n points.
SparseMatrix<float> laplacian(const GPU& gpu, int n) {
    std::vector<int> starts{0}, columns;  // Row i has the entries from starts[i] up to starts[i + 1].
    std::vector<float> values;
    const auto add = [&](int column, float value) {
        columns.push_back(column);
        values.push_back(value);
    };
    for (int i = 0; i < n * n; ++i) {
        if (i / n > 0) add(i - n, -1);
        if (i % n > 0) add(i - 1, -1);
        add(i, 4);
        if (i % n < n - 1) add(i + 1, -1);
        if (i / n < n - 1) add(i + n, -1);
        starts.push_back(static_cast<int>(values.size()));
    }
    return {gpu, {n * n, n * n}, starts, columns, values};
}

GPUMemory<float> solve(const SparseMatrix<float>& a, const GPUMemory<float>& b, float tolerance) {
    GPUMemory<float> x = b.gpu().zeros(b.shape()), r = b.clone(), p = b.clone();
    GPUMemory<float> rr = sum(r * r, 0);  // A sum along an axis stays on the device.
    const float small = tolerance * tolerance * dot(b, b);

    for (int iteration = 0; iteration < 10'000; ++iteration) {
        if (iteration % 20 == 0 && rr.read()[0] <= small) {
            std::printf("iterations: %d\n", iteration);
            return x;
        }
        const GPUMemory<float> ap = matmul(a, p);
        const auto alpha = where(rr > 0, rr / sum(p * ap, 0), 0);  // 0 once x is exact.
        x += alpha * p;
        r -= alpha * ap;
        const Expression<float> old_rr = rr;
        rr = sum(r * r, 0);
        p = r + where(old_rr > 0, rr / old_rr, 0) * p;
    }
    throw std::runtime_error("no convergence");
}

int main() try {
    const int n = 63;
    const float spacing = 1.0f / (n + 1);
    const GPU gpu;
    const GPUMemory<float> sag = solve(laplacian(gpu, n), full(gpu, n * n, spacing * spacing), 1e-5f);
    std::printf("greatest sag: %.7f\n", max_value(sag));
    std::printf("volume: %.7f\n", sum(sag) * spacing * spacing);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
