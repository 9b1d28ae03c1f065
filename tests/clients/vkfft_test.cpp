#include "benchmarks/peers/vkfft.hpp"

#include <complex>
#include <numbers>

#include "clients/fixture.hpp"

namespace fragpu::client_tests {
namespace {

using Square = std::vector<std::complex<double>>;

/// Transforms the lines whose elements are `step` apart, by the definition.
Square transformed(const Square& x, std::size_t side, std::size_t step) {
    Square out(x.size());
    for (std::size_t i = 0; i < x.size(); ++i) {
        const std::size_t k = i / step % side;
        for (std::size_t j = 0; j < side; ++j) {
            const double turns = static_cast<double>(j * k) / static_cast<double>(side);
            out[i] += x[i - k * step + j * step] * std::polar(1.0, -2 * std::numbers::pi * turns);
        }
    }
    return out;
}

template <class T>
Numbers parts_of(const std::vector<std::complex<T>>& values) {
    Numbers parts;
    for (const std::complex<T>& value : values) parts.insert(parts.end(), {value.real(), value.imag()});
    return parts;
}

class VkFft : public Client {
protected:
    void check(std::size_t side, int dimensions) {
        const std::vector<float> parts = peers::random_floats(2 * side * side, 1);
        std::vector<std::complex<float>> x;
        for (std::size_t i = 0; i < parts.size(); i += 2) x.emplace_back(parts[i], parts[i + 1]);
        const peers::Complexes in = upload(x);
        peers::Complexes out(device, x.size());
        peers::VkFft(in, out, side, dimensions).run();

        Square expected = transformed({x.begin(), x.end()}, side, 1);
        if (dimensions == 2) expected = transformed(expected, side, side);
        // VkFFT calls native_sin and native_cos, whose accuracy is the driver's.
        expect_near(parts_of(out.read()), parts_of(expected), 1e-5 * static_cast<double>(side));
    }
};

TEST_F(VkFft, RowsOfMixedRadices) { check(30, 1); }

TEST_F(VkFft, RowsOfAPrimeLength) { check(17, 1); }

TEST_F(VkFft, TwoDimensions) { check(32, 2); }

}  // namespace
}  // namespace fragpu::client_tests
