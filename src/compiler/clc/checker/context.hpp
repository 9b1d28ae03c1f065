// What the checker's rules work on: expressions while they are being built, and the unit that they go into.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>

#include "compiler/clc/tree.hpp"

namespace fragpu::compiler::clc::checker {

using Kind = Expression::Kind;

/// An expression that is not yet part of another. It is small, so that the parser's deep calls are too.
struct Operand {
    std::unique_ptr<Expression> tree{};
    std::size_t depth = 1;
    bool is_place = false;
    Variable* whole = nullptr;  ///< The variable that the place is, or is a member of.

    Expression* operator->() const { return tree.get(); }
    bool is_number() const { return tree->kind == Kind::number; }
};

/// Thrown at something that OpenCL has and fragpu has not. It ends the check of one function or constant,
/// and the build goes on.
struct LeftOut : std::runtime_error {
    LeftOut(std::size_t at, const std::string& message) : std::runtime_error(message), offset(at) {}

    std::size_t offset;
};

enum class Feature : std::uint8_t { images, halves, assembly };

[[noreturn]] void leave_out(std::size_t offset, std::string_view name, Feature feature);

/// Throws LeftOut if the type is, holds or points to an image, a sampler or a vector of halves.
void check_supported(std::size_t offset, const Type& type);

/// The same, and for a `half` too, which a kernel can only point to.
void check_supported_value(std::size_t offset, const Type& type);

/// What the checker knows of a record beyond its layout.
struct RecordFacts {
    /// The place of each member. Those of an anonymous member have that member's.
    std::unordered_map<std::string, std::size_t> members{};
    bool is_device_only = false;  ///< It holds what a host cannot pass to a kernel.
};

class Context {
public:
    explicit Context(Unit& unit) : unit_(unit) {}

    Unit& unit() const { return unit_; }
    const Source& source() const { return unit_.source; }

    template <class... Parts>
    [[noreturn]] void fail_at(std::size_t offset, const Parts&... parts) const {
        source().fail_at(offset, parts...);
    }

    /// Throws Errc::limit_exceeded if `amount` is over `limit`. `what` is counted, as in "bytes of a type".
    void check_limit(std::size_t offset, std::uint64_t amount, std::size_t limit,
                     std::string_view what) const;

    /// Counts an expression or a statement towards limits::tree_size.
    void count_node(std::size_t offset);

    /// An expression with no operands yet.
    Operand node(Kind kind, const Type& type, std::size_t offset);
    Operand node(Kind kind, const Type& type, std::size_t offset, Operand first);
    Operand node(Kind kind, const Type& type, std::size_t offset, Operand first, Operand second);
    Operand number(const Type& type, std::uint64_t bits, std::size_t offset);

    /// Makes `child` the last operand of `parent`.
    void adopt(Operand& parent, Operand child) const;

    Variable& new_variable(std::string name, const Type& type, std::size_t offset);

    /// What stands for the type of this name, which fragpu leaves out.
    Type stand_in(const std::string& name, std::size_t size);

    std::size_t new_label() { return ++labels_; }

    RecordFacts& facts(const Record& record) { return facts_[&record]; }

private:
    Unit& unit_;
    std::size_t nodes_ = 0, labels_ = 0;
    std::unordered_map<std::string, const Record*> stand_ins_;
    std::unordered_map<const Record*, RecordFacts> facts_;
};

}  // namespace fragpu::compiler::clc::checker
