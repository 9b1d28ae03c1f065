// What names stand for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

#include "compiler/clc/checker/calls.hpp"

namespace fragpu::compiler::clc::checker {

/// A type, as specifiers or a typedef give it.
struct NamedType {
    Type type{};
    std::string spelling{};  ///< Without qualifiers, as clGetKernelArgInfo gives it.
    bool is_address_sized = false;
};

struct NamedVariable {
    Variable* variable = nullptr;
    Type type{};  ///< As this source has declared it.
    bool is_linked = false;
};

struct Enumerator {
    ir::Type type = ir::Type::i32;
    std::uint64_t bits = 0;
};

/// A constant that fragpu cannot hold, such as a sampler. Whatever uses it is refused.
struct Unusable {
    std::string reason{};
};

using Overloads = std::vector<Signature>;
using Symbol = std::variant<NamedVariable, NamedType, Enumerator, Overloads, Unusable>;

/// What follows `struct`, `union` or `enum`.
struct Tag {
    std::string_view keyword{};
    std::string spelling{};
    Type type{};
    Record* record = nullptr;
    bool is_defined = false;  ///< From its `{` on.
};

/// Names in nested scopes. A name's text must outlast it, and a meaning stays where it is until its scope
/// ends.
template <class Meaning>
class Names {
public:
    /// The innermost, if any.
    Meaning* find(std::string_view name) const {
        const auto found = innermost_.find(name);
        return found == innermost_.end() || found->second == nullptr ? nullptr : &found->second->meaning;
    }

    Meaning* find_in_this_scope(std::string_view name) const {
        const auto found = innermost_.find(name);
        const bool is_here = found != innermost_.end() && found->second && found->second->level == level_;
        return is_here ? &found->second->meaning : nullptr;
    }

    Meaning& add(std::string_view name, Meaning meaning) {
        Entry*& innermost = innermost_[name];
        innermost = &entries_.emplace_back(Entry{name, std::move(meaning), level_, innermost});
        return innermost->meaning;
    }

    void open_scope() { ++level_; }

    void close_scope() {
        for (; !entries_.empty() && entries_.back().level == level_; entries_.pop_back())
            innermost_.find(entries_.back().name)->second = entries_.back().hidden;
        --level_;
    }

    /// 0 at the program's scope.
    std::size_t level() const { return level_; }

private:
    struct Entry {
        std::string_view name;
        Meaning meaning;
        std::size_t level;
        Entry* hidden;
    };

    std::deque<Entry> entries_;
    std::unordered_map<std::string_view, Entry*> innermost_;
    std::size_t level_ = 0;
};

}  // namespace fragpu::compiler::clc::checker
