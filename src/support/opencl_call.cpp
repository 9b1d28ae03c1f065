#include "support/opencl_call.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <fragpu/detail/host_memory.hpp>

namespace fragpu::opencl {
namespace {

using detail::Passing;
using detail::Scalar;
using detail::scalar_of;

constexpr std::array<std::pair<std::string_view, Scalar>, 10> scalars{{
    {"char", scalar_of<std::int8_t>()},
    {"uchar", scalar_of<std::uint8_t>()},
    {"short", scalar_of<std::int16_t>()},
    {"ushort", scalar_of<std::uint16_t>()},
    {"int", scalar_of<std::int32_t>()},
    {"uint", scalar_of<std::uint32_t>()},
    {"long", scalar_of<std::int64_t>()},
    {"ulong", scalar_of<std::uint64_t>()},
    {"float", scalar_of<float>()},
    {"double", scalar_of<double>()},
}};

std::string_view name_of(Scalar type) {
    for (const auto& [name, scalar] : scalars) {
        if (scalar == type) return name;
    }
    return "another type";
}

std::string_view without_suffix(std::string_view text, std::string_view characters) {
    return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::string_view phrase_for(Passing passing) {
    switch (passing) {
        case Passing::buffer: return "a buffer of ";
        case Passing::local: return "local memory of ";
        default: return "a number of type ";
    }
}

}  // namespace

void detail::refuse_negative_work_items(std::int64_t count) try {
    fail(Errc::bad_argument, "a number of work-items cannot be negative, but is ", count);
} catch (const std::bad_alloc&) {
    fragpu::detail::refuse_host_allocation();
}

Scalar scalar_named(std::string_view type) {
    for (const auto& [name, scalar] : scalars) {
        if (name == type) return scalar;
    }
    return {};
}

Parameter parameter_named(std::string name, std::string type, Passing passing) {
    const Scalar scalar =
        scalar_named(passing == Passing::scalar ? type : without_suffix(type, "* 0123456789"));
    return {std::move(name), std::move(type), passing, scalar};
}

void check_count(std::string_view kernel, std::span<const Parameter> parameters, std::size_t arguments) {
    if (arguments == parameters.size()) return;
    std::vector<std::string> names;
    for (const Parameter& parameter : parameters) names.push_back(parameter.name);
    fail(Errc::bad_argument, "OpenCL kernel '", kernel, "' takes ",
         count_of(names.size(), "argument", "arguments"), " (", join(names), "), but got ", arguments);
}

void check_argument(std::string_view kernel, const Parameter& parameter,
                    const detail::ArgumentView& argument) {
    const bool comparable = parameter.scalar != Scalar{} && argument.scalar != Scalar{};
    if (parameter.passing != argument.passing || (comparable && parameter.scalar != argument.scalar)) {
        refuse_argument(kernel, parameter, Errc::type_mismatch, "must be ", phrase_for(parameter.passing),
                        without_suffix(parameter.type, "* "), ", but is ", phrase_for(argument.passing),
                        name_of(argument.scalar));
    }
    if (argument.passing == Passing::local && argument.count == 0)
        refuse_argument(kernel, parameter, Errc::bad_argument, "needs at least one element of local memory");
}

void check_groups(std::string_view kernel, std::span<const std::size_t> global,
                  std::span<const std::size_t> local, std::string_view device, std::size_t most) {
    const auto divides = [](std::size_t group, std::size_t all) { return group != 0 && all % group == 0; };
    if (!std::ranges::equal(local, global, divides)) {
        fail(Errc::shape_mismatch, "the local size {", join(local), "} of OpenCL kernel '", kernel,
             "' does not divide its global size {", join(global), "}");
    }
    std::size_t room = most;
    for (const std::size_t count : local) room /= count;
    if (room == 0) {
        fail(Errc::limit_exceeded, "the local size {", join(local), "} of OpenCL kernel '", kernel,
             "' is too large; ", device, " allows ", most, " work-items a group");
    }
}

}  // namespace fragpu::opencl
