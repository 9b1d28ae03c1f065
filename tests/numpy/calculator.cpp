// Arrays are numbered in the order in which they are made. Beside the calls there are:
//
//   load ; TYPE EXTENT...    followed by the elements' bytes. TYPE is a place in `Any`
//   cast ARRAY ; TYPE
//   read ARRAY               answers `TYPE EXTENT...`, and then the bytes
//   forget                   drops all arrays
//
// Any other answer is `ok`, or an error's message.
#include "numpy/calculator.hpp"

#include <iostream>
#include <sstream>

namespace fragpu::calculator {
namespace {

template <std::size_t... Index>
Any empty_of(std::int64_t type, std::index_sequence<Index...> /*all*/) {
    return std::array{Any(std::in_place_index<Index>)...}.at(static_cast<std::size_t>(type));
}

Any empty_of(std::int64_t type) {
    return empty_of(type, std::make_index_sequence<std::variant_size_v<Any>>());
}

Result load(const GPU& gpu, const Call& call) {
    return std::visit(
        [&]<class T>(const Expression<T>& /*type*/) {
            std::vector<T> values(call.shape(1).size());
            std::cin.read(reinterpret_cast<char*>(values.data()),
                          static_cast<std::streamsize>(values.size() * sizeof(T)));
            return result(gpu.alloc(values, call.shape(1)));
        },
        empty_of(call.number(0)));
}

Result convert(const Call& call) {
    return std::visit(
        []<class From, class To>(const Expression<From>& x, const Expression<To>& /*type*/) -> Result {
            if constexpr (Ordered<From> || (detail::is_complex_number<From> && detail::is_complex_number<To>))
                return cast<To>(x);
            return std::nullopt;
        },
        call.arrays.at(0), empty_of(call.number(0)));
}

void write(const Any& array) {
    std::visit(
        [&]<class T>(const Expression<T>& x) {
            const std::vector<T> values = x.read();
            std::cout << array.index();
            for (std::size_t axis = 0; axis < x.shape().rank(); ++axis) std::cout << ' ' << x.shape()[axis];
            std::cout << '\n';
            std::cout.write(reinterpret_cast<const char*>(values.data()),
                            static_cast<std::streamsize>(values.size() * sizeof(T)));
        },
        array);
}

Call parse(const std::string& line, const std::vector<Any>& arrays) {
    std::istringstream words(line);
    Call call;
    words >> call.name;
    for (std::string word; words >> word && word != ";";) call.arrays.push_back(arrays.at(std::stoul(word)));
    for (std::string word; words >> word;)
        call.numbers.push_back(word == "_" ? std::nullopt : std::optional<std::int64_t>(std::stoll(word)));
    return call;
}

void answer(const GPU& gpu, const Call& call, std::vector<Any>& arrays) {
    if (call.name == "read") return write(call.arrays.at(0));
    if (call.name == "forget") {
        arrays.clear();
    } else {
        Result made = call.name == "load"   ? load(gpu, call)
                      : call.name == "cast" ? convert(call)
                                            : apply_operator(call);
        if (!made) made = apply_view(call);
        if (!made) made = apply_algorithm(call);
        if (!made) throw std::invalid_argument("there is no such call");
        arrays.push_back(*made);
    }
    std::cout << "ok\n";
}

}  // namespace
}  // namespace fragpu::calculator

int main() try {
    const fragpu::GPU gpu;
    std::vector<fragpu::calculator::Any> arrays;
    for (std::string line; std::getline(std::cin, line); std::cout.flush()) {
        try {
            fragpu::calculator::answer(gpu, fragpu::calculator::parse(line, arrays), arrays);
        } catch (const std::exception& error) {
            const std::string_view message = error.what();
            std::cout << "error: " << message.substr(0, message.find('\n')) << '\n';
        }
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
