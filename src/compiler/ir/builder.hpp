#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <unordered_set>
#include <utility>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::ir {

/// Makes instructions, at the end of the current block. It folds what it can, and gives an operation that is
/// already at hand rather than another like it, so equal values are equal pointers.
class Builder {
public:
    /// Adds any instruction, and returns its value.
    Value add(Instruction instruction);

    Value constant(Type type, std::uint64_t bits) { return add({.type = type, .number = bits}); }
    Value integer(Type type, std::int64_t value);
    Value integer(std::int64_t value) { return integer(Type::i32, value); }
    Value real(Type type, double value);
    Value boolean(bool value) { return constant(Type::boolean, value ? 1 : 0); }
    Value zero(Type type) { return constant(type, 0); }

    /// An operation whose type follows from its operands.
    Value op(Op op, Values operands);
    Value select(Value condition, Value yes, Value no) { return op(Op::select, {condition, yes, no}); }
    Value both(Value a, Value b) { return op(Op::bit_and, {a, b}); }
    Value either(Value a, Value b) { return op(Op::bit_or, {a, b}); }
    Value opposite(Value a) { return op(Op::bit_not, {a}); }
    Value convert(Type type, Value value) {
        return add({.op = Op::convert, .type = type, .operands = {value}});
    }
    Value bitcast(Type type, Value value) {
        return add({.op = Op::bitcast, .type = type, .operands = {value}});
    }

    /// Whether 0 <= index < length, for a length that is not negative.
    Value inside(Value index, Value length);

    /// A single cell ignores `index`.
    Value load(const VariableRef& variable, Value index = nullptr);
    void store(const VariableRef& variable, Value value, Value index = nullptr);
    void store_if(Value condition, const VariableRef& variable, Value value, Value index = nullptr);

    /// Collects what `build` adds, as far as a `leave`. The caller puts that in the current block or in one
    /// inside it.
    template <class Build>
    Block capture(Build&& build) {
        Block outer = std::exchange(block_, {});
        std::forward<Build>(build)();
        close_block();
        return std::exchange(block_, std::move(outer));
    }

    void splice(const Block& block) { block_.insert(block_.end(), block.begin(), block.end()); }
    void branch(Value condition, Block yes, Block no = {});
    void loop(const VariableRef& label, Block body, std::uint64_t added_copies = 0);
    void region(const VariableRef& label, Block body);
    void leave(const VariableRef& label) { add({.op = Op::leave, .variable = label}); }
    void leave_if(Value condition, const VariableRef& label);

    /// Makes a function of what `build` adds, and of the results that it returns.
    template <class Build>
    Function function(std::string name, std::vector<Type> parameters, Build&& build) {
        Function made{.name = std::move(name), .parameters = std::move(parameters), .pool = pool_};
        made.body = capture([&] { made.results = std::forward<Build>(build)(); });
        return made;
    }

    /// Says where the user wrote what the next instructions come from.
    void locate(std::size_t offset) { offset_ = offset; }

    /// How many instructions it has made.
    std::size_t size() const { return pool_->size(); }

    /// How many it has been asked for, even if they were folded or shared, and any work that it was told of.
    std::size_t work() const { return work_; }
    void count_work(std::size_t amount) { work_ += amount; }

private:
    struct Likeness {
        std::size_t operator()(Value value) const;
        bool operator()(Value a, Value b) const;
    };

    static bool is_shared(const Instruction& instruction);
    void close_block();
    void forget(Value value);

    std::shared_ptr<Pool> pool_ = std::make_shared<Pool>();
    Block block_;
    std::unordered_set<Value, Likeness, Likeness> at_hand_;
    std::size_t offset_ = 0;
    std::size_t work_ = 0;
};

}  // namespace fragpu::compiler::ir
