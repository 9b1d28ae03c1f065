#pragma once

#include <span>
#include <unordered_map>

#include "compiler/ir/builder.hpp"

namespace fragpu::compiler::ir {

/// Copies a function's instructions into a builder, which folds them afresh. A pass overrides rewrite().
class Rewriter {
public:
    explicit Rewriter(Builder& builder) : builder_(builder) {}
    Rewriter(const Rewriter&) = delete;
    Rewriter& operator=(const Rewriter&) = delete;
    virtual ~Rewriter() = default;

    /// The whole function, rewritten.
    Function run(const Function& function);

    /// Adds the function's body to the builder's current block, and returns its results.
    Values expand(const Function& function, Values arguments = {});

protected:
    /// Adds what stands for an instruction or an input, and returns its value.
    virtual Value rewrite(const Instruction& old) { return copy(old); }

    virtual void rewrite_all(std::span<const Instruction* const> block);

    /// Runs before the first instruction.
    virtual void begin() {}

    /// May replace the results, after the last instruction.
    virtual void end(Values& /*results*/) {}

    Value copy(const Instruction& old);
    void visit(const Instruction& old);
    Block rewritten(std::span<const Instruction* const> block);

    /// What stands for a value that has been rewritten, or for an input.
    Value now(Value old);
    Values now(const Values& old);

    /// From here on, another value stands for `old`.
    void replace(Value old, Value value) { values_[old] = value; }

    Builder& builder() { return builder_; }

private:
    Builder& builder_;
    Values arguments_;
    std::unordered_map<Value, Value> values_;
};

/// Runs a pass into a builder of its own.
template <class Pass, class... Arguments>
Function run_pass(const Function& function, Arguments&&... arguments) {
    Builder builder;
    return Pass(builder, std::forward<Arguments>(arguments)...).run(function);
}

}  // namespace fragpu::compiler::ir
