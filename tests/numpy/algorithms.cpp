#include "numpy/calculator.hpp"

namespace fragpu::calculator {
namespace {

using Indices = std::int32_t;

template <class T>
Result flat_reduction(const Call& call, const Expression<T>& x) {
    const std::string& name = call.name;
    if (name == "sum") return result(call, sum(x));
    if (name == "mean") return result(call, mean(x));
    if (name == "var") return result(call, variance(x));
    if constexpr (!detail::is_complex_number<T>) {
        if (name == "min") return result(call, min_value(x));
        if (name == "max") return result(call, max_value(x));
    }
    if constexpr (Ordered<T>) {
        if (name == "argmin") return result(call, static_cast<Indices>(argmin(x)));
        if (name == "argmax") return result(call, static_cast<Indices>(argmax(x)));
    }
    return std::nullopt;
}

template <class T>
Result axis_reduction(const std::string& name, const Expression<T>& x, std::int64_t axis) {
    if (name == "sum") return result(sum(x, axis));
    if (name == "mean") return result(mean(x, axis));
    if (name == "var") return result(variance(x, axis));
    if (name == "last") return result(reduce(x, "b", 7, axis));
    if constexpr (!detail::is_complex_number<T>) {
        if (name == "min") return result(min_value(x, axis));
        if (name == "max") return result(max_value(x, axis));
    }
    if constexpr (Ordered<T>) {
        if (name == "argmin") return result(argmin(x, axis));
        if (name == "argmax") return result(argmax(x, axis));
    }
    if constexpr (std::same_as<T, std::uint8_t>) {
        if (name == "count_nonzero") return result(count(x, axis));
        if (name == "any") return result(any(x, axis));
        if (name == "all") return result(all(x, axis));
    }
    return std::nullopt;
}

template <class T>
Result by_order(const Call& call, const Expression<T>& x) {
    const std::string& name = call.name;
    if (name == "sort") return result(sort(x, call.axis(0)));
    if (name == "argsort") return result(argsort(x, call.axis(0)));
    if (name == "unique") return result(unique(x));
    if (name == "searchsorted")
        return result(searchsorted(x, call.array<T>(1), static_cast<Side>(call.number(0))));
    if (name == "scatter_min") return result(scatter_min(x, call.array<Indices>(1), call.shape(0)));
    if (name == "scatter_max") return result(scatter_max(x, call.array<Indices>(1), call.shape(0)));
    if (name == "rfft") return result(rfft(x, call.number(0)));
    if (name == "rfft2") return result(rfft2(x));
    return std::nullopt;
}

template <class T>
Result by_products(const Call& call, const Expression<T>& x) {
    const std::string& name = call.name;
    if (name == "matmul") return result(matmul(x, call.array<T>(1)));
    if (name == "fft") return result(fft(x, call.number(0)));
    if (name == "ifft") return result(ifft(x, call.number(0)));
    if (name == "irfft") return result(irfft(x, call.axis(0), call.number(1)));
    if (name == "fft2") return result(fft2(x));
    if (name == "ifft2") return result(ifft2(x));
    if (name == "irfft2") return result(irfft2(x, call.shape(0)));
    if constexpr (std::same_as<T, detail::DeviceSum<T>>) {
        if (name == "sparse")
            return result(matmul(SparseMatrix<T>(x.gpu(), {call.number(0), call.number(1)},
                                                 call.array<Indices>(1), call.array<Indices>(2), x),
                                 call.array<T>(3)));
    }
    return std::nullopt;
}

template <class T>
Result algorithm_on(const Call& call, const Expression<T>& x) {
    const std::string& name = call.name;
    if (name == "inclusive_scan") return result(inclusive_scan(x, call.axis(0)));
    if (name == "exclusive_scan") return result(exclusive_scan(x, call.axis(0)));
    if (name == "convolve") return result(convolve(x, call.array<T>(1), static_cast<Edge>(call.number(0))));
    if (name == "scatter_add") return result(scatter_add(x, call.array<Indices>(1), call.shape(0)));
    if (name == "reduce_by_key") return result(reduce_by_key(call.array<Indices>(1), x).second);
    if (name == "scatter_into") {
        GPUMemory<T> target = x;
        scatter_into(target, call.array<T>(1), call.array<Indices>(2), call.array<std::uint8_t>(3));
        return result(target);
    }
    Result made;
    if (call.numbers.size() == 1)
        made = call.numbers[0] ? axis_reduction(name, x, call.number(0)) : flat_reduction(call, x);
    if constexpr (Ordered<T>) made = made ? made : by_order(call, x);
    if constexpr (!detail::Vector<T>) made = made ? made : by_products(call, x);
    return made;
}

}  // namespace

Result apply_algorithm(const Call& call) {
    return std::visit([&](const auto& x) { return algorithm_on(call, x); }, call.arrays.at(0));
}

}  // namespace fragpu::calculator
