#include "compiler/clc/checker/linker.hpp"

#include <algorithm>
#include <cstdint>

#include "compiler/clc/checker/type_rules.hpp"
#include "compiler/clc/limits.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

std::string spelt_signature(const std::string& name, const Signature& signature) {
    std::vector<std::string> types;
    types.reserve(signature.parameters.size());
    for (const Type& type : signature.parameters) types.push_back(to_string(type));
    return concat(name, '(', join(types), ')');
}

}  // namespace

void Linker::start_source() {
    internal_.clear();
    ++source_;
}

Linker::Named& Linker::entry(const std::string& key, bool is_static) {
    const auto external = external_.find(key);
    const bool is_known_outside = external != external_.end() && external->second.source == source_;
    return internal_.contains(key) || (is_static && !is_known_outside) ? internal_[key] : external_[key];
}

/// Each source has records of its own, which are the same as another's if they are laid out alike.
bool Linker::agree(const Type& a, const Type& b, bool in_one_source) {
    if (in_one_source) return are_alike(a, b);
    if (a.kind != b.kind || a.scalar != b.scalar || a.length != b.length) return false;
    if (a.is_record()) return !a.record->is_complete || !b.record->is_complete || agree(*a.record, *b.record);
    if (a.is_pointer() && a.element->space != b.element->space) return false;
    // What a pointer leads to may lead back here, and does not change how the pointer is passed.
    if (a.is_pointer() && depth_of(*a.element) > 0) return a.element->kind == b.element->kind;
    return !a.element || agree(*a.element, *b.element, false);
}

bool Linker::agree(const Record& a, const Record& b) {
    if (!agreed_.emplace(&a, &b).second) return true;
    return a.size == b.size && std::ranges::equal(a.members, b.members, [this](const auto& x, const auto& y) {
               return x.offset == y.offset && agree(x.type, y.type, false);
           });
}

Function& Linker::function(const Token& name, const Signature& signature, bool is_static) {
    Named& named =
        entry(signature.is_overloadable ? spelt_signature(name.text, signature) : name.text, is_static);
    if (named.variable != nullptr) context_.fail_at(name.offset, "'", name.text, "' is already a variable");
    Function* function = named.signature.function;
    const auto same = [&](const Type& a, const Type& b) { return agree(a, b, named.source == source_); };
    if (function == nullptr) {
        function = &context_.unit().functions.emplace_back(
            Function{.name = name.text, .offset = name.offset, .result = signature.result});
        callers_[function].function = function;
    } else if (!same(named.signature.result, signature.result) ||
               !std::ranges::equal(named.signature.parameters, signature.parameters, same)) {
        context_.fail_at(name.offset, "'", to_string(signature.result), ' ',
                         spelt_signature(name.text, signature), "' was declared before as '",
                         to_string(named.signature.result), ' ', spelt_signature(name.text, named.signature),
                         "'");
    }
    named = {.signature = signature, .source = source_};
    named.signature.function = function;
    return *function;
}

Variable& Linker::constant(const Token& name, const Type& type, bool is_static) {
    Named& named = entry(name.text, is_static);
    if (named.signature.function != nullptr)
        context_.fail_at(name.offset, "'", name.text, "' is already a function");
    named.source = source_;
    if (named.variable == nullptr) named.variable = &context_.new_variable(name.text, type, name.offset);
    Type& known = named.variable->type;
    Type completed = type;
    if (known.is_array() && type.is_array()) {
        if (known.length == 0) known.length = type.length;
        if (type.length == 0) completed.length = known.length;
    }
    if (!agree(known, completed, false)) {
        context_.fail_at(name.offset, "'", name.text, "' is ", in_quotes(type),
                         " here, but was declared before as ", in_quotes(known));
    }
    if (!named.variable->initial) known = completed;
    return *named.variable;
}

void Linker::note_call(const Function& caller, const Function& callee, std::size_t offset) {
    callers_.at(&caller).calls.push_back({&callee, offset});
}

void Linker::note_use(const Variable& constant, std::size_t offset) {
    if (!constant.initial) early_uses_.emplace_back(&constant, offset);
}

void Linker::walk(Caller& caller, std::size_t depth) {
    Function& function = *caller.function;
    caller.is_open = true;
    caller.height = 1;
    caller.local_bytes = function.local_bytes;
    caller.reaches_local = function.local_bytes > 0;
    for (const Call& call : caller.calls) {
        Caller& callee = callers_.at(call.callee);
        const std::size_t below = callee.is_open ? 0 : callee.height;
        context_.check_limit(call.offset, depth + below, limits::nesting, "calls, one inside another");
        if (callee.height == 0) walk(callee, depth + 1);
        if (!function.refusal && callee.is_open) {
            function.refusal = context_.source().report(
                call.offset,
                concat("this call of '", call.callee->name, "' is recursion, which OpenCL C does not have"));
        }
        if (callee.is_open) continue;
        if (!function.refusal) function.refusal = call.callee->refusal;
        caller.height = std::max(caller.height, callee.height + 1);
        caller.reaches_local = caller.reaches_local || callee.reaches_local;
    }
    caller.is_open = false;
}

std::size_t Linker::local_bytes_from(const Caller& caller, std::set<const Caller*>& counted) const {
    if (!caller.reaches_local || !counted.insert(&caller).second) return 0;
    std::size_t bytes = caller.local_bytes;
    for (const Call& call : caller.calls) {
        bytes += local_bytes_from(callers_.at(call.callee), counted);
        context_.check_limit(call.offset, bytes, limits::local_bytes, "bytes of __local variables");
    }
    return bytes;
}

/// As with other compilers, a function that no kernel reaches may call one that is missing.
void Linker::check_defined() const {
    const auto refuse = [this](const std::string& name, std::size_t offset) {
        context_.fail_at(offset, "'", name, "' is declared, but never defined");
    };
    std::vector<const Function*> reached = context_.unit().kernels;
    std::set<const Function*> seen(reached.begin(), reached.end());
    for (std::size_t at = 0; at < reached.size(); ++at) {
        for (const Call& call : callers_.at(reached[at]).calls) {
            if (!call.callee->body) refuse(call.callee->name, call.offset);
            if (seen.insert(call.callee).second) reached.push_back(call.callee);
        }
    }
    for (const auto& [variable, offset] : early_uses_) {
        if (!variable->initial) refuse(variable->name, offset);
    }
}

void Linker::check_constant_bytes() const {
    std::uint64_t bytes = 0;
    for (const Variable& variable : context_.unit().variables) {
        // A string that only fills an array takes no room of its own.
        if (variable.type.space != Space::constant || !(variable.initial || variable.is_addressed)) continue;
        bytes += size_of(variable.type);
        context_.check_limit(variable.offset, bytes, limits::constant_bytes, "bytes of __constant variables");
    }
}

void Linker::finish(Linking linking) {
    if (linking == Linking::whole) check_defined();
    check_constant_bytes();
    for (Function& function : context_.unit().functions) {
        Caller& caller = callers_.at(&function);
        if (caller.height == 0) walk(caller, 1);
        std::set<const Caller*> counted;
        if (function.is_kernel && !function.refusal) function.local_bytes = local_bytes_from(caller, counted);
    }
}

}  // namespace fragpu::compiler::clc::checker
