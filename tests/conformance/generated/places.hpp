// Variables, their parts, and the expressions that read and change them.
#pragma once

#include "conformance/generated/terms.hpp"

namespace fragpu::generated {

enum class Access {
    writable,
    read_only,  ///< A uniform, or a counter that a loop needs in order to end.
    constant,   ///< It may be a constant expression, which as an index must be in range.
};

/// Copies share the value. Kernels have no recursion, so one value for each declaration is enough.
struct Variable {
    Type type;
    std::string name;
    Access access = Access::writable;
    std::shared_ptr<Value> value = std::make_shared<Value>();
};

/// Where each scalar of a part lies in the whole. It is empty for a part outside the whole.
using Offsets = std::vector<std::size_t>;

/// A member, a swizzle or an index.
struct Selector {
    Type type;
    std::string text;
    std::function<Offsets()> locate;
};

/// `.m1` of a struct, and `[1]` of the rest.
Selector part_at(const Type& whole, std::size_t index);
Selector part_at(const Type& whole, const Term& index);
/// `letters` is "xyzw" or another set of four.
Selector swizzle(const Type& whole, const Offsets& components, std::string_view letters);

Term select(const Term& whole, const Selector& selector);

/// What can be assigned to.
class Place {
public:
    explicit Place(const Variable& variable);

    const Type& type() const { return path_.type; }
    const std::string& text() const { return path_.text; }
    /// The value of the variable that it is part of.
    Value whole() const { return *whole_; }
    Place operator[](const Selector& selector) const;

    /// Evaluates the indices.
    Offsets locate() const { return path_.locate(); }
    Value load(const Offsets& offsets) const;
    void store(const Offsets& offsets, const Value& value) const;

private:
    std::shared_ptr<Value> whole_;
    Selector path_;
};

Term read(const Place& place);
Term read(const Variable& variable);
/// `place = term`, or with an operator such as "+", `place += term`.
Term assign(const Place& place, std::string_view op, const Term& term);
/// `op` is "+" or "-".
Term pre_step(std::string_view op, const Place& place);
Term post_step(const Place& place, std::string_view op);

}  // namespace fragpu::generated
