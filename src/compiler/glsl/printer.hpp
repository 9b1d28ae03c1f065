#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "compiler/glsl/style.hpp"
#include "compiler/ir/ir.hpp"

namespace fragpu::compiler {

/// Prints functions that have been through remove_jumps() as GLSL. It refuses one that is not valid.
/// What they need beside them, such as the library's functions, is collected for support().
class Printer {
public:
    Printer(const Target& target, const Style& style) : target_(target), style_(style) {}
    Printer(const Printer&) = delete;
    Printer& operator=(const Printer&) = delete;
    virtual ~Printer() = default;

    /// A definition with that name. The function has at most one result.
    std::string print(const ir::Function& function, std::string_view name);

    /// What must come before all that has been printed, and after the uniform `fragpu_draw`.
    const std::string& support() const { return support_; }

    /// Adds a file of shaders/runtime to that, once.
    void need(std::string_view runtime_file);

    std::string_view type_name(ir::Type type) const;

protected:
    /// The GLSL for a uniform, a size, an extent or a fetch, or the place that an output goes to. It is the
    /// shader's to say. `index` is a fetch's, if it has one. A double is given as its two words.
    virtual std::string binding(const ir::Instruction& instruction, const std::string& index);

private:
    friend class FunctionPrinter;

    const std::string& name_of(const ir::Function& routine);
    const std::string& name_of_table(const ir::Variable& table);

    Target target_;
    Style style_;
    std::string support_;
    std::map<const ir::Function*, std::string> routines_;
    std::map<const ir::Variable*, std::string> tables_;
    std::set<std::string_view> files_;
    std::vector<ir::VariableRef> kept_;  // So that no other table comes to have the address of one of these.
};

}  // namespace fragpu::compiler
