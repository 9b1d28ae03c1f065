#include "fill.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "support/fail.hpp"
#include "workloads/mandelbrot.hpp"
#include "workloads/vector_add.hpp"

namespace fragpu::playground {
namespace {

using Parameter = Signature::Parameter;

template <class... Parts>
[[noreturn]] void refuse_fill(const Parameter& parameter, const Parts&... problem) {
    fail(Errc::bad_argument, "argument '", parameter.name, "'", problem...);
}

GPUMemory<float> workload_input(const GPU& gpu, const Parameter& parameter, const std::string& name,
                                const Shape& shape) {
    const bool is_random = name == "@random_a" || name == "@random_b";
    if (!is_random && name != "@x_axis" && name != "@y_axis") {
        refuse_fill(parameter, ": there is no input '", name,
                    "'; there are @random_a, @random_b, @x_axis and @y_axis");
    }
    if (parameter.element != ElementType::float32)
        refuse_fill(parameter, " holds ", parameter.type, ", but ", name, " holds float");
    if (!is_random)
        return gpu.alloc(workloads::Mandelbrot(shape[name == "@x_axis" ? 0 : shape.rank() - 1]).xs);
    const workloads::VectorAdd inputs(shape.size());
    return gpu.alloc(name == "@random_a" ? inputs.a : inputs.b, shape);
}

/// The numbers of "1, 2, 3", "1 2 3" or "[[1, 2], [3, 4]]". Any other text is an expression, as "1 -2" is.
std::optional<std::vector<double>> as_list(const std::string& text) {
    std::vector<double> numbers;
    for (std::size_t at = 0;;) {
        const std::size_t start = text.find_first_not_of(" \t,[]{}", at);
        if (start == std::string::npos) break;
        const std::string_view gap = std::string_view(text).substr(at, start - at);
        const bool is_operator = (text[start] == '-' || text[start] == '+') && !numbers.empty() &&
                                 gap.find_first_not_of(" \t") == std::string_view::npos;
        if (is_operator || (gap.empty() && at > 0) || std::ranges::count(gap, ',') > 1) return std::nullopt;
        char* end = nullptr;
        numbers.push_back(std::strtod(&text[start], &end));
        at = static_cast<std::size_t>(end - text.data());
        if (at == start) return std::nullopt;
        if (*end == 'f' || *end == 'u') ++at;
    }
    return numbers;
}

template <class Number>
Number component_from(const Parameter& parameter, double number) {
    if constexpr (std::is_integral_v<Number>) {
        // A list is read as doubles, which may have rounded a larger number.
        constexpr double exact = (1ULL << 53U) - 1;
        const double least = std::max(static_cast<double>(std::numeric_limits<Number>::min()), -exact);
        const double most = std::min(static_cast<double>(std::numeric_limits<Number>::max()), exact);
        if (number < least || number > most || std::trunc(number) != number)
            refuse_fill(parameter, " has ", number, ", but takes whole numbers from ", least, " to ", most);
    }
    return static_cast<Number>(number);
}

template <class T>
constexpr std::size_t components_in() {
    if constexpr (requires { typename T::value_type; }) return sizeof(T) / sizeof(typename T::value_type);
    return 1;
}

template <class T>
T element_from(const Parameter& parameter, const double* numbers) {
    if constexpr (components_in<T>() == 1) {
        return component_from<T>(parameter, *numbers);
    } else {
        using Component = typename T::value_type;
        T element{};
        for (std::size_t at = 0; at < components_in<T>(); ++at) {
            // The bytes of rgba8 stand for 0 to 1, as in a kernel.
            const double number =
                sizeof(Component) == 1 ? std::round(255 * std::clamp(numbers[at], 0.0, 1.0)) : numbers[at];
            reinterpret_cast<Component*>(&element)[at] = component_from<Component>(parameter, number);
        }
        return element;
    }
}

/// Returns false if the numbers are those of one element, and so an expression.
template <class T>
bool write_list(GPUMemory<T>& array, const Parameter& parameter, std::span<const double> numbers) {
    constexpr std::size_t components = components_in<T>();
    const std::size_t wanted = array.size() * components;
    if (numbers.size() == 1 || numbers.size() == components) return false;
    if (numbers.size() != wanted) {
        refuse_fill(parameter, " lists ", numbers.size(), " numbers, but shape ", to_string(array.shape()),
                    " takes ", wanted, "; list them all, or write an expression such as 0.5 * i");
    }
    std::vector<T> elements;
    for (std::size_t at = 0; at < wanted; at += components)
        elements.push_back(element_from<T>(parameter, &numbers[at]));
    array.write(elements);
    return true;
}

std::string without_brackets(std::string list) {
    std::replace_if(
        list.begin(), list.end(), [](char c) { return c == '[' || c == ']' || c == '{' || c == '}'; }, ' ');
    return list;
}

/// The type that a kernel computes such elements in.
std::string computed_type(const std::string& type) {
    if (type == "uint8" || type == "uint16") return "uint";
    if (type == "int8" || type == "int16") return "int";
    if (type == "half") return "float";
    return type == "rgba8" ? "vec4" : type;
}

void write_expression(const GPU& gpu, AnyArray& array, const Parameter& parameter,
                      const std::string& expression) try {
    const std::string type = computed_type(parameter.type);
    const std::string kernel =
        concat("#line 3\n", type, " gpu(int i) { int row = i / columns, col = i % columns; return ", type,
               "(\n#line 1\n", expression, "\n); }");
    const Shape shape = shape_of(array);
    gpu.program("int columns", kernel, {.name = "argument " + parameter.name, .max_turns = 1U << 12U})
        .exec_into(output_of(array), {{"columns", shape[shape.rank() - 1]}});
} catch (const Error& error) {
    // Only the first line is the user's.
    const std::string_view message = error.what();
    const std::string file = concat("argument ", parameter.name, ':');
    if (!message.starts_with(file) || message.starts_with(file + "1:")) throw;
    if (!message.starts_with(file + "3:")) refuse_fill(parameter, ": '", expression, "' is unfinished");
    refuse_fill(parameter, ": '", expression, "' is neither one ", parameter.type,
                ", such as 0.5 * i, nor a list of plain numbers");
}

}  // namespace

AnyArray make_argument(const GPU& gpu, const Parameter& parameter, const std::string& values,
                       const Shape& shape) {
    if (values.starts_with('@')) return workload_input(gpu, parameter, values, shape);
    AnyArray array = zeros(gpu, parameter.element.value(), shape);
    if (values == "0") return array;
    const auto numbers = as_list(values);
    const auto write = [&](auto& memory) { return write_list(memory, parameter, *numbers); };
    if (numbers && std::visit(write, array)) return array;
    write_expression(gpu, array, parameter, numbers ? without_brackets(values) : values);
    return array;
}

void store_number(const std::string& argument, double number, ElementType type, std::byte* place) {
    with_element(type, [&]<class T>(T) {
        if constexpr (components_in<T>() == 1) {
            const T value = component_from<T>({.name = argument, .type = ""}, number);
            std::memcpy(place, &value, sizeof value);
        }
    });
}

}  // namespace fragpu::playground
