// The compiler's intermediate form. Front ends build it, passes rewrite it, and the printer makes it GLSL.
//
// - Every value is a scalar. Front ends take vectors, matrices, structs and arrays apart.
// - A function is a block of instructions, run in order. One that gives a value is its own name for it, and
//   the value never changes. It can be used later in its block, and in the blocks inside that.
// - Inputs, such as constants, are in no block and can be used anywhere.
// - Only variables change. A variable is one cell or a row of them, so a pointer is a variable and an index.
// - Operations have no effect and never trap, so they can be shared, dropped, or run where they are not
//   needed. Some are only meant for some operands, as their comments say, and give any value for others.
//   Arithmetic builds the language's defined operators from them.
// - Control flow is structured, a `leave` is the last of its block, and nothing is recursive.
//
// validate() checks all this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace fragpu::compiler::ir {

// clang-format off
enum class Type : std::uint8_t {
    none, boolean, i8, u8, i16, u16, i32, u32, i64, u64, f32, f64,
    array,                            ///< One of the run's arrays.
    texel_f32, texel_i32, texel_u32,  ///< Four channels, as a fetch gives them.
};
// clang-format on

constexpr bool is_integer(Type type) { return type >= Type::i8 && type <= Type::u64; }
constexpr bool is_real(Type type) { return type == Type::f32 || type == Type::f64; }
constexpr bool is_texel(Type type) { return type >= Type::texel_f32; }
constexpr bool is_signed(Type type) {
    return type == Type::i8 || type == Type::i16 || type == Type::i32 || type == Type::i64;
}

/// Of an integer type.
constexpr int bits_of(Type type) { return 8 << ((static_cast<int>(type) - static_cast<int>(Type::i8)) / 2); }

constexpr bool is_narrow(Type type) { return is_integer(type) && bits_of(type) <= 32; }

enum class Op : std::uint8_t {
    // Inputs.
    constant,  ///< `number` has its bits, and a signed integer's sign fills the rest.
    argument,  ///< The function's parameter `number`.
    uniform,   ///< Component `number % 16` of the program's parameter `number / 16`.
    array,     ///< The program's parameter `number`; one past the last stands for the result.
    index,     ///< The element's index along axis `number`.

    // Operations. Integers wrap, and booleans take the bit operations.
    add,
    subtract,
    multiply,
    divide,     ///< Of reals, or of unsigned integers with a divisor that is not 0.
    remainder,  ///< Of such integers.
    negate,
    absolute,  ///< Of a real, as the next five are.
    floor,
    trunc,
    sqrt,
    fma,
    keep,     ///< Its operand, which no algebra may see through. With `number` 1, `precise` is not enough.
    minimum,  ///< Of integers.
    maximum,
    high_product,  ///< Of two u32.
    bit_and,
    bit_or,
    bit_xor,
    bit_not,
    shift_left,  ///< By less than the width.
    shift_right,
    less,
    less_equal,
    equal,
    select,   ///< (condition, if true, if false)
    convert,  ///< Between numbers. A real must fit the integer that it becomes.
    bitcast,
    low_word,  ///< Of an f64.
    high_word,
    of_words,   ///< (low, high)
    apply,      ///< `function`, which has one result and no effect.
    native,     ///< The GLSL function `name`, or with no operands that expression.
    size,       ///< (array)
    extent,     ///< (array), along axis `number`.
    read,       ///< (array, indices...): component `number` of that element, under the array's edge mode.
    element,    ///< (array, a flat index inside it): channel `number` of those that store that element.
    fetch,      ///< (array, a texel's index), or (array) for the texel that is being computed.
    channel,    ///< (texel): its channel `number`.
    result_of,  ///< (call): its result `number`.

    // Instructions whose place matters.
    load,    ///< `variable`, at (index) if it is a row. The index is inside it.
    store,   ///< (value) or (value, index). At an index just past the row's end, it does nothing.
    clear,   ///< Sets all of the row `variable` to zero.
    call,    ///< `function`, with the operands as arguments.
    branch,  ///< (condition): one of two blocks.
    loop,    ///< Repeats its block until it is left. `variable` is its label. `number` counts added copies.
    region,  ///< Runs its block once, unless it is left sooner. `variable` is its label.
    leave,   ///< Goes on after the enclosing loop or region that is labelled `variable`.
    turn,    ///< Starts a turn of the user's loop that is labelled `variable`.
    /// (condition): the element has failed unless it holds. `number` is a Fault's code. A second operand is
    /// added to the site that is reported.
    check,
    print,   ///< The module's format `number`, with the operands.
    output,  ///< (value) is channel `number % 4` of target `number / 4`.

    // Of OpenCL C; see clc/entry.hpp.
    memory_load,
    memory_store,
    atomic,
    barrier,
};

/// The `number` of a loop that takes only the few turns that an unrolled one has left.
inline constexpr std::uint64_t finishing_loop = UINT64_MAX;

constexpr bool is_input(Op op) { return op <= Op::index; }
constexpr bool is_comparison(Op op) { return op == Op::less || op == Op::less_equal || op == Op::equal; }
constexpr bool is_pure(Op op) { return op < Op::load; }

/// The values that an integer of up to 32 bits can have. Both ends are among them.
struct Range {
    std::int64_t least = INT64_MIN;
    std::int64_t most = INT64_MAX;

    bool operator==(const Range&) const = default;
};

struct Variable {
    std::string name;  ///< Only to help a reader.
    Type type = Type::boolean;
    std::size_t length = 0;              ///< 0 for a single cell.
    std::vector<std::uint64_t> table{};  ///< The bits of a row that never changes.

    /// Rows that are the components of one array of vectors are printed as that, since some drivers give each
    /// element of an array a whole vector register. This is then the array, and it has `width` components.
    std::shared_ptr<const Variable> vectors{};
    std::size_t component = 0, width = 1;
};

struct Function;
struct Instruction;
using VariableRef = std::shared_ptr<Variable>;
using Value = const Instruction*;
using Values = std::vector<Value>;
using Block = std::vector<const Instruction*>;

struct Instruction {
    Op op = Op::constant;
    Type type = Type::none;
    Values operands{};
    std::uint64_t number = 0;
    VariableRef variable{};
    const Function* function = nullptr;
    std::string_view name{};
    std::vector<Block> blocks{};

    /// What is known of an integer. An input, a load or a native is taken at its word; see
    /// analysis/ranges.hpp.
    Range range{};
    int zero_bits = 0;  ///< How many of its lowest bits are 0.

    std::size_t offset = 0;  ///< Where the user wrote what it came from.

    bool is_constant() const { return op == Op::constant; }
    std::int64_t integer() const { return static_cast<std::int64_t>(number); }
    bool is(std::int64_t value) const { return is_constant() && !is_real(type) && integer() == value; }

    /// Of an operation whose first operand is an array: that array's place among the parameters.
    std::size_t array_number() const { return static_cast<std::size_t>(operands[0]->number); }
};

using Pool = std::deque<Instruction>;

struct Function {
    std::string name{};
    std::vector<Type> parameters{};
    Block body{};
    Values results{};  ///< As they are at the body's end.
    std::shared_ptr<const Pool> pool{};

    // Of a function of the library; see analysis/cost.hpp.
    std::size_t cost = 0;
    std::size_t loops = 0;
};

/// Calls `visit` for each instruction of the block and of the blocks inside it, in order.
template <class Visit>
void walk(const Block& block, Visit&& visit) {
    for (const Instruction* instruction : block) {
        visit(*instruction);
        for (const Block& inner : instruction->blocks) walk(inner, visit);
    }
}

inline bool contains(const Block& block, Op op) {
    bool found = false;
    walk(block, [&](const Instruction& each) { found = found || each.op == op; });
    return found;
}

inline bool ends_by_leaving(const Block& block) { return !block.empty() && block.back()->op == Op::leave; }

inline VariableRef new_variable(std::string name, Type type = Type::boolean, std::size_t length = 0) {
    return std::make_shared<Variable>(Variable{std::move(name), type, length});
}

}  // namespace fragpu::compiler::ir
