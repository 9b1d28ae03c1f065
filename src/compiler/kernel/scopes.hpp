#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/kernel/operand.hpp"

namespace fragpu::compiler {

/// A variable, a constant, a parameter or a struct. Functions have names of their own.
struct Symbol {
    Operand operand{};
    bool is_type = false;  ///< Then only the operand's type counts.
};

/// The names that are in sight. An inner one hides an outer.
class Scopes {
public:
    /// Keeps a scope open while it lives.
    class Scope {
    public:
        explicit Scope(Scopes& scopes) : scopes_(scopes) { scopes.names_.emplace_back(); }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

        ~Scope() {
            for (std::vector<Entry>* entries : scopes_.names_.back()) entries->pop_back();
            scopes_.names_.pop_back();
        }

    private:
        Scopes& scopes_;
    };

    const Symbol* find(const std::string& name) const {
        const auto found = symbols_.find(name);
        return found == symbols_.end() || found->second.empty() ? nullptr : &found->second.back().symbol;
    }

    /// The array that `name(...)` reads. A variable does not hide it, so that `float x = x(i);` can be
    /// followed by more reads.
    const Symbol* find_input(const std::string& name) const {
        const auto found = symbols_.find(name);
        if (found == symbols_.end()) return nullptr;
        const auto is_input = [](const Entry& each) {
            return each.symbol.operand.type.kind == Type::Kind::input;
        };
        const auto entry = std::find_if(found->second.rbegin(), found->second.rend(), is_input);
        return entry == found->second.rend() ? nullptr : &entry->symbol;
    }

    /// What the innermost scope has added.
    std::vector<const Symbol*> innermost() const {
        std::vector<const Symbol*> symbols;
        for (const std::vector<Entry>* entries : names_.back()) symbols.push_back(&entries->back().symbol);
        return symbols;
    }

    /// Returns false, and adds nothing, if the innermost scope has the name.
    bool add(const std::string& name, Symbol symbol) {
        std::vector<Entry>& entries = symbols_[name];
        if (!entries.empty() && entries.back().depth == names_.size()) return false;
        entries.push_back({std::move(symbol), names_.size()});
        names_.back().push_back(&entries);
        return true;
    }

    bool is_global() const { return names_.size() == 1; }

private:
    struct Entry {
        Symbol symbol;
        std::size_t depth;
    };

    std::unordered_map<std::string, std::vector<Entry>> symbols_;
    std::vector<std::vector<std::vector<Entry>*>> names_{1};  // What each open scope has added.
};

}  // namespace fragpu::compiler
