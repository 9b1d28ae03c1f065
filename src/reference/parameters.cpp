#include "reference/parameters.hpp"

#include <string>
#include <utility>

#include "reference/status.hpp"

namespace fragpu::opencl {
namespace {

using detail::Passing;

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
    std::string name;
    std::string type;
    cl_kernel_arg_address_qualifier address_space = 0;
    query(CL_KERNEL_ARG_NAME, name);
    query(CL_KERNEL_ARG_TYPE_NAME, type);
    query(CL_KERNEL_ARG_ADDRESS_QUALIFIER, address_space);
    return parameter_named(std::move(name), std::move(type), passing_for(address_space));
}

}  // namespace

std::vector<Parameter> parameters_of(const cl::Kernel& kernel) {
    cl_uint count = 0;
    check(kernel.getInfo(CL_KERNEL_NUM_ARGS, &count), "count a kernel's parameters");
    std::vector<Parameter> parameters;
    for (cl_uint index = 0; index < count; ++index) parameters.push_back(parameter_of(kernel, index));
    return parameters;
}

}  // namespace fragpu::opencl
