#include "benchmarks/peers/blas.hpp"

#include <array>
#include <limits>

#include "peers/fixture.hpp"

namespace fragpu::peer_tests {
namespace {

class ClBlast : public BesidePeer {
protected:
    template <class T>
    void expect_same_products() const {
        using Extents = std::array<std::size_t, 3>;
        for (const auto& [m, k, n] : {Extents{1, 1, 1}, Extents{64, 128, 32}, Extents{131, 257, 67}}) {
            const Shape shape(m, n);
            const std::vector<T> a = thirds<T>(m * k, 1);
            const std::vector<T> b = thirds<T>(k * n, 2);
            peers::Array<T> theirs(peer, m * n);
            peers::Gemm<T>(peer, m, k, n)(on_peer(a), on_peer(b), theirs);
            const GPUMemory<T> ours = matmul(gpu.alloc(a, {m, k}), gpu.alloc(b, {k, n}));
            const double tolerance = static_cast<double>(k) * std::numeric_limits<T>::epsilon();
            EXPECT_EQ(ours.shape(), shape);
            EXPECT_TRUE(agree(ours.read(), theirs.read(), tolerance)) << shape;
        }
    }

private:
    /// Dividing by 3 gives a double digits that a float lacks.
    template <class T>
    static std::vector<T> thirds(std::size_t length, std::uint64_t seed) {
        std::vector<T> values;
        for (const T value : peers::random_floats(length, seed)) values.push_back(value / 3);
        return values;
    }
};

TEST_F(ClBlast, Sgemm) { expect_same_products<float>(); }

TEST_F(ClBlast, Dgemm) { expect_same_products<double>(); }

TEST_F(ClBlast, Transpose) {
    for (const Shape& shape : {Shape(1, 5), Shape(64, 128), Shape(131, 257)}) {
        const std::vector<float> x = peers::random_floats(shape.size(), 1);
        peers::Array<float> theirs(peer, x.size());
        peers::transpose(on_peer(x), shape[0], shape[1], theirs);
        const GPUMemory<float> ours = transpose(gpu.alloc(x, shape));
        EXPECT_EQ(ours.shape(), Shape(shape[1], shape[0]));
        EXPECT_TRUE(agree(ours.read(), theirs.read())) << shape;
    }
}

}  // namespace
}  // namespace fragpu::peer_tests
