// CLBlast's routines, on row-major matrices. They queue their work and do not wait.
#pragma once

#include <cstddef>

#include "benchmarks/peers/device.hpp"

namespace fragpu::peers {

/// {m, k} times {k, n}, for float or double. It keeps CLBlast's scratch memory from one call to the next.
template <class T>
class Gemm {
public:
    Gemm(const Device& device, std::size_t m, std::size_t k, std::size_t n);

    void operator()(const Array<T>& a, const Array<T>& b, Array<T>& out) const;

private:
    std::size_t m_, k_, n_;
    Storage scratch_;
};

void transpose(const Array<float>& x, std::size_t rows, std::size_t cols, Array<float>& out);

}  // namespace fragpu::peers
