#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/clc/inverted/indexer.hpp"

namespace fragpu::compiler::clc::inverted {

/// A parameter of a sweep's code. One that is not an array is an `int`.
struct Input {
    enum class Kind : std::uint8_t {
        number,    ///< The setting settles it.
        argument,  ///< The entry's, at `place`.
        array,     ///< The setting's, at `place`, as it was before the launch.
        window,    ///< That array's window, as earlier sweeps have left it.
        version,   ///< That window, as the sweep `number` left it.
    };

    Kind kind = Kind::number;
    std::size_t place = 0;
    std::int32_t number = 0;
    ElementType element = ElementType::int32;
    Form drift{};  ///< What the dials add to a number.

    bool is_array() const { return kind >= Kind::array; }

    /// Shaders are compiled for each `int` modulo 4. A number that would need all four is spared that by
    /// being the second component of an `ivec2`.
    bool is_restless() const { return !drift.is_multiple_of(4); }

    bool operator==(const Input&) const = default;
};

/// Collects the inputs of a sweep's code, and reads them. What it reads of an array is a u32, and is inside
/// it wherever that matters.
class Inputs {
public:
    Inputs(ir::Builder& builder, const Inversion& inversion) : builder_(builder), inversion_(inversion) {}

    const std::vector<Input>& all() const { return inputs_; }

    /// Equal numbers are one uniform, so that the compiler can tell that they are equal.
    ir::Value number(const Form& of_dials);
    ir::Value number(std::int64_t constant);
    ir::Value argument(const ir::Instruction& argument);

    /// The bits of one channel of an element.
    ir::Value channel(const Input& array, ir::Value index, std::size_t channel);

    /// 1, 2 or 4 bytes at a multiple of that. It reads elements of `element_bytes` if the place allows.
    ir::Value bytes_at(Indexer& indexer, Input array, const Form& place, std::int64_t bytes,
                       std::int64_t element_bytes);
    ir::Value bytes_at(const Input& array, ir::Value place, std::int64_t bytes);

    /// At `first + index * stride`, where those two are multiples of `bytes`.
    ir::Value bytes_at(const Input& array, std::int64_t first, ir::Value index, std::int64_t stride,
                       std::int64_t bytes);

private:
    TexelFormat format_of(const Input& array) const { return inversion_.setting.arrays[array.place].format; }
    std::size_t place_of(const Input& input);
    ir::Value uniform(std::size_t place);
    ir::Value pieces_at(Input array, ir::Value position, std::int64_t bytes);

    ir::Builder& builder_;
    const Inversion& inversion_;
    std::vector<Input> inputs_;
};

/// So many bytes of a u32, from one on.
ir::Value bytes_of(ir::Builder& builder, ir::Value word, std::int64_t first, std::int64_t count);

/// The u32 that has these pieces of so many bytes each, the lowest first.
ir::Value word_of(ir::Builder& builder, const ir::Values& pieces, std::int64_t piece_bytes);

}  // namespace fragpu::compiler::clc::inverted
