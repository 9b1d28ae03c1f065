#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <fragpu/detail/term.hpp>

#include "steps/step.hpp"

namespace fragpu::detail {

/// One operation, array or number of a Term.
struct Node {
    Operation operation = Operation::number;
    ElementType type = ElementType::float32;
    Shape shape{1};
    std::shared_ptr<Device> device;  ///< A number has none.

    std::vector<Term> operands;
    Array array;  ///< It shares the texture of the user's.
    algorithms::Bits number{};

    // What the shader for the whole subtree takes.
    std::size_t weight = 0;                    ///< Roughly, its operations.
    std::vector<const gl::Texture*> textures;  ///< Each once.
    /// It has emulated doubles, or a function of doubles such as `sin`. Those take long to compile.
    bool is_bulky = false;

    bool is_array() const { return operation == Operation::array; }
    const ArrayData& data() const { return array.state()->data; }
};

}  // namespace fragpu::detail
