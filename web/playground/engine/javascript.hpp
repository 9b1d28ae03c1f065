// Hands values to JavaScript.
#pragma once

#include <emscripten/val.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <fragpu/half.hpp>

namespace fragpu::playground {

/// `code` is the name of an Errc.
inline emscripten::val failure(std::string_view code, const char* message) {
    emscripten::val error = emscripten::val::object();
    error.set("code", std::string(code));
    error.set("message", std::string(message));
    return error;
}

/// A copy of `count` numbers, in the typed array that has their type.
template <class Number>
emscripten::val typed_array(const Number* numbers, std::size_t count) {
    using emscripten::val;
    if constexpr (std::is_integral_v<Number> && sizeof(Number) == 8) {
        const val bytes = typed_array(reinterpret_cast<const unsigned char*>(numbers), 8 * count);
        return val::global(std::is_signed_v<Number> ? "BigInt64Array" : "BigUint64Array")
            .new_(bytes["buffer"]);
    } else {
        return val(emscripten::typed_memory_view(count, numbers)).call<val>("slice");
    }
}

/// The components of all elements, in order.
template <class T>
emscripten::val typed_array(const std::vector<T>& values) {
    if constexpr (std::is_arithmetic_v<T>) {
        return typed_array(values.data(), values.size());
    } else if constexpr (std::is_same_v<T, Half>) {
        return typed_array(std::vector<float>(values.begin(), values.end()));
    } else {
        using Component = typename T::value_type;
        return typed_array(reinterpret_cast<const Component*>(values.data()),
                           values.size() * (sizeof(T) / sizeof(Component)));
    }
}

}  // namespace fragpu::playground
