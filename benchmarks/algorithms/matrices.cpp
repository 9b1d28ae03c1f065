// matmul and transpose, on square matrices.
#include <cmath>
#include <limits>
#include <utility>

#include "benchmarks/algorithms/works.hpp"
#include "benchmarks/peers/blas.hpp"
#include "benchmarks/peers/inputs.hpp"

namespace fragpu::benchmarks {
namespace {

/// Two random matrices, which can check a product of theirs in quadratic time.
class Factors {
public:
    explicit Factors(std::size_t side)
        : a(peers::random_floats(side * side, 1)), b(peers::random_floats(side * side, 2)), side_(side) {}

    bool have_product(const std::vector<float>& c) const {
        return c.size() == a.size() && sampled_entries_match(c) && passes_freivalds(c);
    }

    std::vector<float> a;
    std::vector<float> b;

private:
    /// An entry is `side` roundings of sums near sqrt(side), which mostly cancel. Half precision fails this.
    double entry_tolerance() const {
        return 2 * static_cast<double>(side_) * std::numeric_limits<float>::epsilon();
    }

    bool sampled_entries_match(const std::vector<float>& c) const {
        std::vector<std::uint32_t> entries = peers::random_indices(256, 3, c.size());
        entries.front() = 0;
        entries.back() = static_cast<std::uint32_t>(c.size() - 1);
        for (const std::size_t entry : entries) {
            const std::size_t row = entry / side_;
            const std::size_t col = entry % side_;
            double right = 0;
            for (std::size_t k = 0; k < side_; ++k) right += double{a[row * side_ + k]} * b[k * side_ + col];
            if (!(std::abs(c[entry] - right) <= entry_tolerance())) return false;
        }
        return true;
    }

    /// Compares c r with a (b r) for random signs r, which every entry of c has a part in.
    bool passes_freivalds(const std::vector<float>& c) const {
        std::vector<double> signs;
        for (const std::uint32_t bit : peers::random_indices(side_, 4, 2)) signs.push_back(bit == 0 ? -1 : 1);
        const std::vector<double> got = times(c, signs);
        const std::vector<double> right = times(a, times(b, signs));
        const double tolerance = entry_tolerance() * std::sqrt(static_cast<double>(side_));
        for (std::size_t row = 0; row < side_; ++row) {
            if (!(std::abs(got[row] - right[row]) <= tolerance)) return false;
        }
        return true;
    }

    std::vector<double> times(const std::vector<float>& matrix, const std::vector<double>& column) const {
        std::vector<double> product(side_);
        for (std::size_t row = 0; row < side_; ++row) {
            for (std::size_t k = 0; k < side_; ++k) product[row] += matrix[row * side_ + k] * column[k];
        }
        return product;
    }

    std::size_t side_;
};

struct OurProduct {
    OurProduct(const GPU& gpu, std::size_t side)
        : factors(side), a(gpu.alloc(factors.a, {side, side})), b(gpu.alloc(factors.b, {side, side})) {}

    void run() { result = matmul(a, b); }
    void check() const { require_right(factors.have_product(result.read()), contenders::fragpu, "matmul"); }

    Factors factors;
    GPUMemory<float> a, b, result;
};

Timings time_matmul_among(const Contest& contest, std::size_t side, std::vector<Contender> others) {
    OurProduct ours(contest.gpu, side);
    const peers::Array<float> their_a(contest.peer, ours.factors.a);
    const peers::Array<float> their_b(contest.peer, ours.factors.b);
    peers::Array<float> theirs(contest.peer, side * side);
    const peers::Gemm<float> gemm(contest.peer, side, side, side);
    others.insert(others.begin(),
                  {
                      contest.ours([&] { ours.run(); }),
                      contest.theirs(contenders::clblast, [&] { gemm(their_a, their_b, theirs); }),
                  });
    Timings timings = contest.time(std::move(others));

    ours.check();
    require_right(ours.factors.have_product(theirs.read()), contenders::clblast, "matmul");
    return timings;
}

}  // namespace

Timings time_matmul(const Contest& contest, std::size_t side) { return time_matmul_among(contest, side, {}); }

Timings time_odd_matmul(const Contest& contest, std::size_t side, std::size_t even_side) {
    OurProduct even(contest.gpu, even_side);
    Timings timings =
        time_matmul_among(contest, side, {contest.ours([&] { even.run(); }, contenders::even_side)});
    even.check();
    return timings;
}

Timings time_transpose(const Contest& contest, std::size_t side) {
    const std::vector<float> x = peers::random_floats(side * side, 1);
    const GPUMemory<float> our_x = contest.gpu.alloc(x, {side, side});
    const peers::Array<float> their_x(contest.peer, x);
    GPUMemory<float> ours;
    peers::Array<float> theirs(contest.peer, x.size());
    Timings timings = contest.time({
        contest.ours([&] { ours = transpose(our_x); }),
        contest.theirs(contenders::clblast, [&] { peers::transpose(their_x, side, side, theirs); }),
    });

    std::vector<float> right(x.size());
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t col = 0; col < side; ++col) right[row * side + col] = x[col * side + row];
    }
    require_right(ours.read() == right, contenders::fragpu, "transpose");
    require_right(theirs.read() == right, contenders::clblast, "transpose");
    return timings;
}

}  // namespace fragpu::benchmarks
