// The functions and constants that declarations share, within a source and between sources.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/clc/checker/calls.hpp"
#include "compiler/clc/front_end.hpp"
#include "compiler/syntax/token.hpp"

namespace fragpu::compiler::clc::checker {

class Linker {
public:
    explicit Linker(Context& context) : context_(context) {}

    /// Forgets the names that were static in the source before.
    void start_source();

    /// What a declaration refers to, which is new if it is the first. Throws if an earlier one disagrees.
    Function& function(const Token& name, const Signature& signature, bool is_static);
    Variable& constant(const Token& name, const Type& type, bool is_static);

    void note_call(const Function& caller, const Function& callee, std::size_t offset);
    void note_use(const Variable& constant, std::size_t offset);

    /// Refuses recursive functions, and gives each function the refusals of those that it calls and each
    /// kernel their local memory. Throws past a limit, or if something that is needed is not defined.
    void finish(Linking linking);

private:
    /// A function or a constant.
    struct Named {
        Signature signature{};
        Variable* variable = nullptr;
        std::size_t source = 0;  ///< The last that has declared it.
    };

    struct Call {
        const Function* callee;
        std::size_t offset;
    };

    struct Caller {
        std::vector<Call> calls{};
        Function* function = nullptr;
        bool is_open = false;    ///< The walk is among the functions that it calls.
        std::size_t height = 0;  ///< Of the longest chain of calls from it. 0 until it has been walked.
        std::size_t local_bytes = 0;
        bool reaches_local = false;
    };

    Named& entry(const std::string& key, bool is_static);
    bool agree(const Type& a, const Type& b, bool in_one_source);
    bool agree(const Record& a, const Record& b);
    void walk(Caller& caller, std::size_t depth);
    std::size_t local_bytes_from(const Caller& caller, std::set<const Caller*>& counted) const;
    void check_defined() const;
    void check_constant_bytes() const;

    Context& context_;
    std::size_t source_ = 0;
    std::unordered_map<std::string, Named> external_, internal_;
    std::set<std::pair<const Record*, const Record*>> agreed_;
    std::unordered_map<const Function*, Caller> callers_;
    std::vector<std::pair<const Variable*, std::size_t>> early_uses_;  // Of constants with no value yet.
};

}  // namespace fragpu::compiler::clc::checker
