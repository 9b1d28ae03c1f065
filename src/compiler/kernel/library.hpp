#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ir/arithmetic.hpp"
#include "compiler/kernel/overload.hpp"
#include "compiler/syntax/token.hpp"
#include "compiler/target.hpp"

namespace fragpu::compiler {

struct Operand;

/// The built-in functions, which shaders/library declares in the kernel language. Each is compiled when it is
/// first called. docs/architecture.md says how those files differ from a kernel.
class Library final : public ir::Routines {
public:
    Library(const Target& target, bool soft_doubles);
    ~Library() override;

    /// The functions of that name, or for a name such as "sinf" those of C's that take floats.
    Overloads overloads(const std::string& name, bool with_static);

    /// The scalars of an overload's results. If it `may_be_fast`, the driver's function stands in for it.
    ir::Values call(ir::Builder& builder, const Overload& overload, const ir::Values& arguments,
                    bool may_be_fast = false);

    ir::Value call(ir::Builder& builder, std::string_view name, const ir::Values& arguments) override;
    bool doubles_are_soft() const override { return soft_doubles_; }

    /// One of the library's own constants.
    std::optional<Operand> constant(ir::Builder& builder, const std::string& name);

    /// The code of an overload, or null for one of the compiler's own operations.
    const ir::Function* compiled(const Overload& overload);

    /// Of all its functions.
    static std::vector<std::string> names();

private:
    struct Entry;
    struct Constants;

    const Overload* exactly(const std::string& name, const ir::Values& arguments);
    std::deque<Entry>& entries(const std::string& name);

    Target target_;
    bool soft_doubles_;
    std::map<std::string, std::deque<Entry>> entries_;
    std::map<std::string, std::unique_ptr<Constants>> constants_;
};

/// A device's two libraries: with its own doubles, if it has any, and with soft ones.
class Libraries {
public:
    explicit Libraries(const Target& target)
        : target_(target), usual_(target, !target.doubles), soft_(target, true) {}

    const Target& target() const { return target_; }
    Library& choose(bool wants_soft_doubles) {
        return wants_soft_doubles && target_.doubles ? soft_ : usual_;
    }

private:
    Target target_;
    Library usual_, soft_;
};

}  // namespace fragpu::compiler
