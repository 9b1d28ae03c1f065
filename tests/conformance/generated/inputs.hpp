// The parameters of a program of generated kernels, with their arguments.
#pragma once

#include <fragpu/fragpu.hpp>

#include "conformance/generated/places.hpp"
#include "conformance/property/arrays.hpp"
#include "conformance/sampling.hpp"

namespace fragpu::generated {

/// Mostly small, so that products are exact and indices are near; sometimes at an edge of the type.
Cell random_cell(Random& random, Scalar scalar);
Value random_value(Random& random, const Type& type);

struct InputArray {
    Type element;
    std::string name;
    std::string edge;  ///< "wrap", "clamp" or empty.
    std::shared_ptr<const property::HostArray> host;

    /// With an index for each axis.
    Term read_at(const Terms& indices) const;
};

struct Inputs {
    /// Kernel k of `kernels` computes the elements whose first index, divided by `share`, is k.
    Inputs(Random& random, std::size_t kernels);

    std::string parameter_list() const;
    property::Numbers run(const GPU& gpu, const GPUProgram& program, ElementType result) const;

    std::size_t share;
    Shape shape;  ///< Of the result. Every array has its rank, and most have its extents.
    /// `count` is a uniform from 0 to 4, and `taps` a constant from 0 to 3.
    Variable count{type_of(Scalar::int32), "count", Access::read_only};
    Variable taps{type_of(Scalar::int32), "taps", Access::constant};
    std::vector<Variable> values;  ///< Those two, and the other uniforms and constants.
    std::vector<InputArray> arrays;
};

}  // namespace fragpu::generated
