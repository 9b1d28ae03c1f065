#include "reference/parameters.hpp"

#include <array>
#include <string_view>
#include <utility>

#include "reference/status.hpp"
#include "support/text.hpp"

namespace fragpu::opencl {
namespace {

using detail::Passing;
using detail::Scalar;
using detail::scalar_of;

constexpr std::array<std::pair<std::string_view, Scalar>, 10> scalars{{
    {"char", scalar_of<cl_char>()},
    {"uchar", scalar_of<cl_uchar>()},
    {"short", scalar_of<cl_short>()},
    {"ushort", scalar_of<cl_ushort>()},
    {"int", scalar_of<cl_int>()},
    {"uint", scalar_of<cl_uint>()},
    {"long", scalar_of<cl_long>()},
    {"ulong", scalar_of<cl_ulong>()},
    {"float", scalar_of<cl_float>()},
    {"double", scalar_of<cl_double>()},
}};

Scalar scalar_named(std::string_view type) {
    for (const auto& [name, scalar] : scalars) {
        if (name == type) return scalar;
    }
    return {};
}

std::string_view name_of(Scalar type) {
    for (const auto& [name, scalar] : scalars) {
        if (scalar == type) return name;
    }
    return "another type";
}

std::string_view without_suffix(std::string_view text, std::string_view characters) {
    return text.substr(0, text.find_last_not_of(characters) + 1);
}

Passing passing_for(cl_kernel_arg_address_qualifier address_space) {
    switch (address_space) {
        case CL_KERNEL_ARG_ADDRESS_PRIVATE: return Passing::scalar;
        case CL_KERNEL_ARG_ADDRESS_LOCAL: return Passing::local;
        default: return Passing::buffer;
    }
}

Parameter parameter_of(const cl::Kernel& kernel, cl_uint index) {
    const auto query = [&](cl_kernel_arg_info what, auto& answer) {
        check(kernel.getArgInfo(index, what, &answer), "describe a kernel's parameters");
    };
    Parameter parameter;
    cl_kernel_arg_address_qualifier address_space = 0;
    query(CL_KERNEL_ARG_NAME, parameter.name);
    query(CL_KERNEL_ARG_TYPE_NAME, parameter.type);
    query(CL_KERNEL_ARG_ADDRESS_QUALIFIER, address_space);
    parameter.passing = passing_for(address_space);
    parameter.scalar = parameter.passing == Passing::scalar
                           ? scalar_named(parameter.type)
                           : scalar_named(without_suffix(parameter.type, "* 0123456789"));
    return parameter;
}

std::string_view phrase_for(Passing passing) {
    switch (passing) {
        case Passing::buffer: return "a buffer of ";
        case Passing::local: return "local memory of ";
        default: return "a number of type ";
    }
}

}  // namespace

std::vector<Parameter> parameters_of(const cl::Kernel& kernel) {
    cl_uint count = 0;
    check(kernel.getInfo(CL_KERNEL_NUM_ARGS, &count), "count a kernel's parameters");
    std::vector<Parameter> parameters;
    for (cl_uint index = 0; index < count; ++index) parameters.push_back(parameter_of(kernel, index));
    return parameters;
}

bool accepts(const Parameter& parameter, const detail::ArgumentView& argument) noexcept {
    const bool comparable = parameter.scalar != Scalar{} && argument.scalar != Scalar{};
    return parameter.passing == argument.passing && (!comparable || parameter.scalar == argument.scalar);
}

std::string describe(const Parameter& parameter) {
    return concat(phrase_for(parameter.passing), without_suffix(parameter.type, "* "));
}

std::string describe(const detail::ArgumentView& argument) {
    return concat(phrase_for(argument.passing), name_of(argument.scalar));
}

}  // namespace fragpu::opencl
