#include "benchmarks/peers/blas.hpp"

#include <clblast.h>

#include <algorithm>
#include <string_view>

#include "support/fail.hpp"

namespace fragpu::peers {
namespace {

constexpr clblast::Layout row_major = clblast::Layout::kRowMajor;
constexpr clblast::Transpose untransposed = clblast::Transpose::kNo;

void check_clblast(clblast::StatusCode status, std::string_view routine) {
    if (status != clblast::StatusCode::kSuccess)
        fail(Errc::unsupported, "CLBlast's ", routine, " failed with status ", static_cast<int>(status));
}

template <class T>
std::size_t gemm_scratch_bytes(const Device& device, std::size_t m, std::size_t k, std::size_t n) {
    cl_command_queue queue = device.queue();
    std::size_t bytes = 0;
    check_clblast(clblast::GemmTempBufferSize<T>(row_major, untransposed, untransposed, m, n, k, 0, k, 0, n,
                                                 0, n, &queue, bytes),
                  "GemmTempBufferSize");
    return std::max(bytes, sizeof(T));
}

}  // namespace

template <class T>
Gemm<T>::Gemm(const Device& device, std::size_t m, std::size_t k, std::size_t n)
    : m_(m), k_(k), n_(n), scratch_(device, gemm_scratch_bytes<T>(device, m, k, n)) {}

template <class T>
void Gemm<T>::operator()(const Array<T>& a, const Array<T>& b, Array<T>& out) const {
    cl_command_queue queue = scratch_.device().queue();
    check_clblast(
        clblast::Gemm<T>(row_major, untransposed, untransposed, m_, n_, k_, 1, a.memory(), 0, k_, b.memory(),
                         0, n_, 0, out.memory(), 0, n_, &queue, nullptr, scratch_.memory()),
        "Gemm");
}

template class Gemm<float>;
template class Gemm<double>;

void transpose(const Array<float>& x, std::size_t rows, std::size_t cols, Array<float>& out) {
    cl_command_queue queue = x.device().queue();
    check_clblast(clblast::Omatcopy<float>(row_major, clblast::Transpose::kYes, rows, cols, 1, x.memory(), 0,
                                           cols, out.memory(), 0, rows, &queue),
                  "Omatcopy");
}

}  // namespace fragpu::peers
