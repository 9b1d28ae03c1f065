// A program of OpenCL C that has been checked. Every expression has its type, and every conversion is
// spelt out, so whoever reads the tree needs none of C's rules.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "compiler/clc/builtins/signatures.hpp"
#include "compiler/clc/operators.hpp"
#include "compiler/clc/types.hpp"
#include "compiler/syntax/source.hpp"

namespace fragpu::compiler::clc {

struct Function;
struct Variable;

/// A *place* is a variable, a dereference, or a member or swizzle of a place. Where a value is wanted, it
/// gives what it holds.
struct Expression {
    enum class Kind : std::uint8_t {
        number,       ///< A scalar whose bits are `number`, as in an IR constant, or a null pointer.
        variable,     ///< A string literal is one too, in constant memory.
        dereference,  ///< (pointer). `a[i]` is `*(a + i)`.
        member,       ///< (record): its member `number`.
        swizzle,      ///< (vector): its `lanes`. The fourth lane of a vector of three is its padding.
        address,      ///< (place), which may be an array that becomes a pointer to its first element.
        /// (value). Between scalars, from a scalar to a vector of the same numbers, between pointers,
        /// between a pointer and an integer or a bool, or to void.
        convert,
        unary,  ///< (value). `!` gives an int, or for a vector -1 and 0 in signed lanes of the same width.
        /// (left, right), of one type. A comparison, `&&` or `||` gives what `!` gives; on scalars the last
        /// two take bools, and may leave the right one out. `+` and `-` also take a pointer and then any
        /// integer, and `-` two pointers.
        binary,
        choice,  ///< (bool, if true, if false), or with a vector first, by the top bit of each lane.
        comma,   ///< (first, second)
        /// (place, value): gives the value, or with `number` 1 what the place held before. The place is
        /// worked out once, and `previous` in the value stands for what it holds.
        assign,
        previous,  ///< Of the innermost `assign` around it.
        call,      ///< `function`, with an operand of each parameter's type.
        builtin,   ///< `builtin`, likewise. Those of `printf` after its format have been promoted.
        vector,    ///< (scalars and vectors of the same numbers), joined.
        /// An array or a record. Each operand is at the byte of `positions`, over any before it. The rest
        /// is zero.
        aggregate,
        literal,  ///< A place: `variable`, which is first given its initial value. It is C's `(T){...}`.
    };

    Kind kind = Kind::number;
    Type type{};
    std::size_t offset = 0;  ///< In the source.
    std::vector<Expression> operands{};

    Operator op = Operator::add;
    std::uint64_t number = 0;
    std::vector<std::size_t> lanes{}, positions{};
    const Variable* variable = nullptr;
    const Function* function = nullptr;
    std::optional<Builtin> builtin{};
};

struct Variable {
    std::string name{};
    Type type{};  ///< With the space that it is in.
    std::size_t offset = 0;
    std::optional<Expression> initial{};  ///< Of its type.
    std::optional<std::string> text{};    ///< A string literal's, in place of `initial`, without the last 0.
    bool is_addressed = false;            ///< Some `address` is of it, or of a part of it.
};

struct Statement {
    enum class Kind : std::uint8_t {
        block,        ///< `statements`. A `for` is a block of what starts it and a loop.
        expression,   ///< `value`
        declaration,  ///< Gives a private `variable` its initial value, if it has one.
        branch,       ///< On the bool `value`, to the first of `statements` or else the second, if any.
        loop,         ///< While the bool `value`, if any, holds: its one statement and then `step`.
        do_loop,      ///< The same, with the test last.
        selection,    ///< A `switch` on `value`, a promoted integer, with one statement.
        label,        ///< Marks a place, as `label`. `case` and `default` do too.
        go_to,        ///< `label`
        break_out,
        next_turn,  ///< `continue`
        give_back,  ///< `return`, with `value` if the function has a result.
    };

    struct Case {
        std::optional<std::uint64_t> number;  ///< In the type of `value`. `default` has none.
        std::size_t label = 0;
    };

    Kind kind = Kind::block;
    std::size_t offset = 0;
    std::optional<Expression> value{}, step{};
    std::vector<Statement> statements{};
    const Variable* variable = nullptr;
    std::size_t label = 0;  ///< Unique in the Unit.
    std::vector<Case> cases{};
};

struct Function {
    struct Parameter {
        const Variable* variable = nullptr;
        std::string type_name{};  ///< As clGetKernelArgInfo gives it, such as "uint*".
    };

    std::string name{};
    std::size_t offset = 0;
    Type result{};
    std::vector<Parameter> parameters{};
    std::optional<Statement> body{};

    bool is_kernel = false;
    std::optional<std::array<std::size_t, 3>> required_group{};  ///< From `reqd_work_group_size`.
    std::string attributes{};                                    ///< As clGetKernelInfo gives them.
    std::size_t local_bytes = 0;                                 ///< Of a kernel's `__local` variables.

    /// Why it cannot run, with the line and a caret: it, or a function that it calls, uses what fragpu
    /// leaves out, or is recursive.
    std::optional<std::string> refusal{};
};

/// One or more sources, linked. Its parts refer to each other, so it stays where it is.
struct Unit {
    Source source;
    std::deque<Record> records{};
    std::deque<Variable> variables{};
    std::deque<Function> functions{};
    std::vector<const Function*> kernels{};  ///< In the order of their definitions.
    bool has_fast_math = false;              ///< Built with -cl-fast-relaxed-math.
    bool says_precise = false;               ///< FP_CONTRACT is off somewhere, so no product is fused.
};

}  // namespace fragpu::compiler::clc
