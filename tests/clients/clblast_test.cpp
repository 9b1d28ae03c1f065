#include <clblast.h>

#include <cstdint>

#include "benchmarks/peers/blas.hpp"
#include "clients/fixture.hpp"

namespace fragpu::client_tests {
namespace {

/// The inputs are small whole numbers, so every result is exact in any order.
class ClBlast : public Client {
protected:
    template <class T>
    void check_axpy(std::size_t n) {
        const std::vector<T> x = inputs<T>(n, 1);
        std::vector<T> y = inputs<T>(n, 2);
        const peers::Array<T> out = upload(y);
        ASSERT_EQ(clblast::Axpy<T>(n, 3, upload(x).memory(), 0, 1, out.memory(), 0, 1, &queue_), success);
        for (std::size_t i = 0; i < n; ++i) y[i] += 3 * x[i];
        expect_equal(out.read(), y);
    }

    template <class T>
    void check_dot(std::size_t n) {
        const std::vector<T> x = inputs<T>(n, 1), y = inputs<T>(n, 2);
        const peers::Array<T> out(device, 1);
        ASSERT_EQ(
            clblast::Dot<T>(n, out.memory(), 0, upload(x).memory(), 0, 1, upload(y).memory(), 0, 1, &queue_),
            success);
        expect_equal(out.read(), product(x, y, n));
    }

    template <class T>
    void check_gemv(std::size_t m, std::size_t n) {
        const std::vector<T> a = inputs<T>(m * n, 1), x = inputs<T>(n, 2);
        const peers::Array<T> out(device, m);
        ASSERT_EQ(
            clblast::Gemv<T>(clblast::Layout::kRowMajor, clblast::Transpose::kNo, m, n, 1, upload(a).memory(),
                             0, n, upload(x).memory(), 0, 1, 0, out.memory(), 0, 1, &queue_),
            success);
        expect_equal(out.read(), product(a, x, n));
    }

    template <class T>
    void check_gemm(std::size_t m, std::size_t k, std::size_t n) {
        const std::vector<T> a = inputs<T>(m * k, 1), b = inputs<T>(k * n, 2);
        peers::Array<T> out(device, m * n);
        peers::Gemm<T>(device, m, k, n)(upload(a), upload(b), out);
        expect_equal(out.read(), product(a, b, k));
    }

    /// CLBlast keeps its quickest product for large matrices, unless it is told otherwise.
    void use_large_product_from(std::size_t side) {
        cl_device_id id = nullptr;
        ASSERT_EQ(clGetCommandQueueInfo(queue_, CL_QUEUE_DEVICE, sizeof(cl_device_id), &id, nullptr),
                  CL_SUCCESS);
        ASSERT_EQ(clblast::OverrideParameters(id, "GemmRoutine", clblast::Precision::kSingle,
                                              {{"XGEMM_MIN_INDIRECT_SIZE", side}}),
                  success);
    }

private:
    static constexpr clblast::StatusCode success = clblast::StatusCode::kSuccess;

    template <class T>
    static std::vector<T> inputs(std::size_t length, std::uint64_t seed) {
        const std::vector<float> summands = peers::random_summands(length, seed);
        return {summands.begin(), summands.end()};
    }

    /// Of row-major matrices, where `a` has `k` columns.
    template <class T>
    static std::vector<T> product(const std::vector<T>& a, const std::vector<T>& b, std::size_t k) {
        const std::size_t n = b.size() / k;
        std::vector<T> out(a.size() / k * n);
        for (std::size_t i = 0; i < out.size(); ++i) {
            for (std::size_t j = 0; j < k; ++j) out[i] += a[i / n * k + j] * b[j * n + i % n];
        }
        return out;
    }

    cl_command_queue queue_ = device.queue();
};

// CLBlast has kernels of their own for sizes that its work-groups divide.
TEST_F(ClBlast, Axpy) {
    check_axpy<float>(1024);
    check_axpy<double>(1201);
}

TEST_F(ClBlast, Dot) { check_dot<float>(1201); }

TEST_F(ClBlast, Gemv) {
    check_gemv<float>(128, 128);
    check_gemv<float>(67, 131);
}

TEST_F(ClBlast, Gemm) {
    use_large_product_from(64);
    check_gemm<float>(37, 29, 41);
}

TEST_F(ClBlast, LargeGemm) {
    use_large_product_from(64);
    check_gemm<float>(67, 70, 65);
}

TEST_F(ClBlast, DoubleGemm) { check_gemm<double>(19, 23, 17); }

}  // namespace
}  // namespace fragpu::client_tests
