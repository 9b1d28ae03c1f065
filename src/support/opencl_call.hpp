// Checks a call of an OpenCL C kernel, for the reference backend and for fragpu's own. Drivers compare only
// sizes, so an int passed for a float would be silently reinterpreted, and a number passed for a buffer would
// crash.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include <fragpu/work_items.hpp>

#include "support/fail.hpp"

namespace fragpu::opencl {

struct Parameter {
    std::string name;
    std::string type;  ///< As declared: "float", "int4*".
    detail::Passing passing = detail::Passing::scalar;
    detail::Scalar scalar;  ///< For a pointer to vectors, the type of a component.
};

/// "uint" and the like. Any other word is unknown.
detail::Scalar scalar_named(std::string_view type);

/// For a driver's account of a parameter, in which a typedef is only a name.
Parameter parameter_named(std::string name, std::string type, detail::Passing passing);

template <class... Parts>
[[noreturn]] void refuse_argument(std::string_view kernel, const Parameter& parameter, Errc code,
                                  const Parts&... why) {
    fail(code, "argument '", parameter.name, "' of OpenCL kernel '", kernel, "' ", why...);
}

void check_count(std::string_view kernel, std::span<const Parameter> parameters, std::size_t arguments);

/// Of its kind and its type. Local memory must not be empty.
void check_argument(std::string_view kernel, const Parameter& parameter,
                    const detail::ArgumentView& argument);

/// That the groups divide the range, and that `device`, which allows `most` items in one, can run them.
void check_groups(std::string_view kernel, std::span<const std::size_t> global,
                  std::span<const std::size_t> local, std::string_view device, std::size_t most);

}  // namespace fragpu::opencl
