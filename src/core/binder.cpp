#include "core/binder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "core/array.hpp"
#include "support/fail.hpp"
#include "support/long_bits.hpp"

namespace fragpu::detail {
namespace {

using compiler::Parameter;

template <class... Parts>
[[noreturn]] void refuse(Errc code, const Parameter& parameter, const Parts&... problem) {
    fail(code, "argument '", parameter.name, "' ", problem..., ", but the parameter is '",
         to_string(parameter), "'");
}

void bind_numbers(const Parameter& parameter, std::span<const double> numbers, Bound& bound) {
    if (numbers.size() != parameter.value_type.size) {
        refuse(Errc::type_mismatch, parameter, "has ", count_of(numbers.size(), "number", "numbers"));
    }
    for (const double number : numbers) {
        if (!can_hold(parameter.value_type.scalar, number)) {
            refuse(Errc::type_mismatch, parameter, numbers.size() == 1 ? "is " : "has ", number);
        }
        bound.numbers[bound.number_count++] = number;
    }
}

/// It is passed as its two words.
void bind_long(const Parameter& parameter, const Number* number, Bound& bound) {
    if (number == nullptr) refuse(Errc::type_mismatch, parameter, "is not a number");
    const std::optional<std::uint64_t> bits =
        long_bits(*compiler::element_type_named(parameter.type), *number);
    if (!bits) refuse(Errc::type_mismatch, parameter, "is ", number->value);
    bind_numbers(parameter,
                 std::array{static_cast<double>(*bits & UINT32_MAX), static_cast<double>(*bits >> 32U)},
                 bound);
}

void bind_scalar(const Parameter& parameter, const Value& value, Bound& bound) {
    const auto* number = std::get_if<Number>(&value);
    if (parameter.type_in_kernel().is_integer_pair()) return bind_long(parameter, number, bound);
    if (number != nullptr && parameter.type_in_kernel().is_complex())
        return bind_numbers(parameter, std::array{number->value, 0.0}, bound);
    if (number != nullptr) return bind_numbers(parameter, {&number->value, 1}, bound);
    if (const auto* numbers = std::get_if<std::vector<double>>(&value))
        return bind_numbers(parameter, *numbers, bound);

    // A short host array, such as a std::array<float, 2>, can stand for a vector or a matrix.
    const auto* host = std::get_if<HostObject>(&value);
    if (host == nullptr || parameter.value_type.size == 1) {
        fail(Errc::type_mismatch, "argument '", parameter.name, "' is an array, but the parameter is '",
             to_string(parameter), "'; for a value that stays on the device, declare ", parameter.name,
             "[] and read ", parameter.name, "(0)");
    }
    const HostView view = host->view(host->object.get());
    if (view.size > bound.numbers.size())
        refuse(Errc::type_mismatch, parameter, "has ", view.size, " elements");
    std::vector<double> numbers;
    for (std::size_t at = 0; at < view.size; ++at) {
        const void* element = static_cast<const std::byte*>(view.data) + at * size_in_bytes(view.type);
        for (const double component : components_of(view.type, element)) numbers.push_back(component);
    }
    bind_numbers(parameter, numbers, bound);
}

void check_array(const Parameter& parameter, ElementType type, const Shape& shape) {
    if (type != parameter.element) refuse(Errc::type_mismatch, parameter, "is an array of ", to_string(type));
    if (parameter.rank() > 1 && shape.rank() != parameter.rank())
        refuse(Errc::shape_mismatch, parameter, "has shape ", to_string(shape));
}

ArrayData bind_array(const Parameter& parameter, const Value& value, Device& device) {
    if (const auto* host = std::get_if<HostObject>(&value)) {
        const HostView view = host->view(host->object.get());
        check_array(parameter, view.type, view.size);
        return upload(device, view, view.size);
    }
    const auto* handle = std::get_if<std::shared_ptr<const Array>>(&value);
    if (handle == nullptr) refuse(Errc::type_mismatch, parameter, "is not an array");
    const ArrayState* array = (*handle)->state();
    if (array == nullptr) {
        fail(Errc::empty_handle, "argument '", parameter.name,
             "' is an array that is freed, moved from or not yet made");
    }
    if (array->device.get() != &device)
        fail(Errc::wrong_gpu, "argument '", parameter.name, "' is an array of another GPU");
    check_array(parameter, array->data.type, array->data.shape);
    Failures::refuse_if_failed(array->data.texture->verdicts);
    return array->data;
}

std::string what_it_takes(const std::vector<Parameter>& parameters) {
    std::vector<std::string_view> names(parameters.size());
    std::ranges::transform(parameters, names.begin(), &Parameter::name);
    return names.empty() ? "none" : join(names);
}

}  // namespace

std::vector<Bound> Binder::bind(const std::vector<Parameter>& parameters, const Args& args, Device& device) {
    const std::vector<Arg>& given = args.args_;
    for (auto arg = given.begin(); arg != given.end(); ++arg) {
        if (std::ranges::find(parameters, arg->name_, &Parameter::name) == parameters.end()) {
            fail(Errc::bad_argument, "argument '", arg->name_,
                 "' is not a parameter of this program; it takes ", what_it_takes(parameters));
        }
        if (std::ranges::find(given.begin(), arg, arg->name_, &Arg::name_) != arg) {
            fail(Errc::bad_argument, "argument '", arg->name_, "' is given twice");
        }
    }

    std::vector<Bound> bound(parameters.size());
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const Parameter& parameter = parameters[at];
        const auto arg = std::ranges::find(given, parameter.name, &Arg::name_);
        if (arg == given.end()) {
            fail(Errc::bad_argument, "argument '", parameter.name, "' is missing; the program takes '",
                 to_string(parameter), "'");
        }
        if (parameter.is_array()) {
            bound[at].array = bind_array(parameter, arg->value_, device);
        } else {
            bind_scalar(parameter, arg->value_, bound[at]);
        }
    }
    return bound;
}

}  // namespace fragpu::detail
