#pragma once

#include "conformance/generated/author.hpp"

namespace fragpu::generated {

/// A random kernel over the whole language. It is a function from an element's indices to a digest, with
/// structs, globals and helpers of its own, so that one program can hold many.
class Kernel {
public:
    Kernel(std::size_t seed, const std::string& name, const Inputs& inputs, const Cuts& cuts);

    const std::string& text() const { return text_; }
    /// How many pieces `cuts` could name.
    std::size_t pieces() const { return pieces_; }

    /// The host's result, unless the language leaves it open.
    std::optional<std::uint32_t> evaluate(const std::vector<std::size_t>& indices) const;

private:
    Statement globals_;
    Function main_;
    std::string text_;
    std::size_t pieces_ = 0;
};

}  // namespace fragpu::generated
