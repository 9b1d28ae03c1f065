#include "numpy/calculator.hpp"

namespace fragpu::calculator {
namespace {

template <class T>
Result binary_operator(const std::string& name, const Expression<T>& a, const Expression<T>& b) {
    if (name == "add") return a + b;
    if (name == "subtract") return a - b;
    if (name == "multiply") return a * b;
    if (name == "divide") return a / b;
    if (name == "equal") return a == b;
    if constexpr (!detail::is_complex_number<T>) {
        if (name == "minimum") return min(a, b);
        if (name == "maximum") return max(a, b);
    }
    if constexpr (Ordered<T>) {
        if (name == "less") return a < b;
        if (name == "greater_equal") return a >= b;
    }
    if constexpr (std::is_integral_v<T>) {
        if (name == "remainder") return a % b;
        if (name == "xor") return a ^ b;
        if (name == "shift_left") return a << b;
        if (name == "shift_right") return a >> b;
    }
    if constexpr (std::is_floating_point_v<T>) {
        if (name == "make_complex") return make_complex(a, b);
    }
    return std::nullopt;
}

template <class T>
Result unary_operator(const std::string& name, const Expression<T>& x) {
    if (name == "negative") return -x;
    if (name == "abs") return abs(x);
    if constexpr (detail::is_complex_number<T>) {
        if (name == "real") return real(x);
        if (name == "imag") return imag(x);
        if (name == "conj") return conj(x);
        if (name == "angle") return arg(x);
        if (name == "exp") return exp(x);
        if (name == "log") return log(x);
        if (name == "sqrt") return sqrt(x);
        if (name == "sin") return sin(x);
        if (name == "cos") return cos(x);
    }
    return std::nullopt;
}

}  // namespace

Result apply_operator(const Call& call) {
    if (call.name == "where")
        return std::visit(
            [&]<class T>(const Expression<T>& a) {
                return result(where(call.array<std::uint8_t>(0), a, call.array<T>(2)));
            },
            call.arrays.at(1));
    return std::visit(
        [&]<class T>(const Expression<T>& a) -> Result {
            const auto* b = std::get_if<Expression<T>>(&call.arrays.back());
            return call.arrays.size() == 1 ? unary_operator(call.name, a)
                   : b != nullptr          ? binary_operator(call.name, a, *b)
                                           : std::nullopt;
        },
        call.arrays.at(0));
}

}  // namespace fragpu::calculator
