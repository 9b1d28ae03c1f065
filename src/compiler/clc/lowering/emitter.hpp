// Makes IR of a kernel's tree, with every call inlined and its pointers still open.
//
// A scalar, a vector or a pointer is a value of Parts, and a variable of one is Cells unless it is addressed.
// An array or a record is always in memory, so an expression of that type gives a Location.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/clc/lowering/budget.hpp"
#include "compiler/clc/lowering/cells.hpp"
#include "compiler/clc/lowering/jumps.hpp"
#include "compiler/clc/lowering/memory.hpp"
#include "compiler/clc/tree.hpp"

namespace fragpu::compiler::clc::lowering {

inline bool is_aggregate(const Type& type) { return type.is_array() || type.is_record(); }

class Emitter {
public:
    /// Adds to the objects, and to the entry's formats.
    Emitter(const Unit& unit, const Function& kernel, Library& library, Objects& objects, Entry& entry);

    ir::Function run();

private:
    struct Place {
        const Type* type = nullptr;  ///< Of the whole, if it has lanes.
        const Cells* cells = nullptr;
        Location location{};               ///< If it has no cells.
        std::vector<std::size_t> lanes{};  ///< Of a swizzle. One that the vector lacks is its padding.
        std::size_t offset = 0;            ///< In the source.
    };

    struct Assignment {
        const Expression& target;
        std::optional<Place> place{};  ///< With `before`, once that has been read.
        Parts before{};
    };

    /// One inlined call.
    struct Frame {
        const Jumps& jumps;
        Cells result{};
        Location destination{};  ///< Of a result that is a record.
        std::unordered_map<const Variable*, Cells> cells{};
        std::unordered_map<const Variable*, std::size_t> objects{};
        ir::VariableRef sought = ir::new_variable("sought", ir::Type::i32);

        // The labels that jumps leave.
        ir::VariableRef returned = ir::new_variable("returned"), broken{}, continued{};
        std::unordered_map<const Statement*, ir::VariableRef>
            stretches{};  ///< The current one of each block.
    };

    class Caller;
    using Action = std::function<void()>;

    // calls.cpp
    Level deeper(Nest& nest, std::size_t offset);  ///< Also counts it against the limit on work.
    Level deeper(const Expression& expression) { return deeper(expressions_, expression.offset); }
    Frame frame_for(const Function& function);
    void run_body(const Function& function);
    std::size_t take_arguments();
    Parts call(const Expression& call, const Location& destination = {});
    Parts builtin(const Expression& call);

    // statements.cpp
    void statement(const Statement& statement);
    void block(const Statement& block);
    void stretches(const Statement& block);
    void branch(const Statement& branch);
    ir::Value takes_first(const Statement& branch);
    void loop(const Statement& loop);
    void repeat(const ir::VariableRef& label, std::size_t offset, const Action& turn);
    void selection(const Statement& selection);
    void give_back(const Statement& give_back);
    void either(ir::Value condition, const Action& yes, const Action& no);
    void when(ir::Value condition, const Action& action);
    void unless_entered(const Statement& statement, const Action& action);
    ir::Value seeks(ir::Range labels);
    ir::Value is_seeking();

    // expressions.cpp
    Parts value(const Expression& expression);
    ir::Value condition(const Expression& expression);
    Parts number(const Expression& number);
    Parts convert(const Expression& conversion);
    Parts unary(const Expression& operation);
    Parts binary(const Expression& operation);
    Parts short_circuit(const Expression& operation);
    Parts on_pointer(const Expression& operation, const Pointer& left, const Parts& right);
    Parts choice(const Expression& choice);
    Parts assign(const Expression& assignment);
    Parts previous();
    Parts join(const Expression& vector);
    Parts pick(const Parts& vector, const std::vector<std::size_t>& lanes);
    Parts truths_of(const Type& type, const Parts& value);
    Number verdict(const Type& type, ir::Value holds);
    Pointer pointer(const Expression& expression);

    // places.cpp
    Place place(const Expression& expression);
    Place swizzle(const Expression& swizzle);
    Location location_of(const Place& place);
    Location aggregate(const Expression& expression);
    void evaluate_into(const Location& destination, const Expression& expression);
    Parts load(const Place& place);
    void store(const Place& place, const Parts& value);

    // variables.cpp
    Place variable(const Variable& variable, std::size_t offset);
    std::size_t object_of(const Variable& variable);
    std::size_t private_object(const void* origin, const std::string& name, const Type& type,
                               std::size_t offset);
    std::size_t constant_object(const Variable& variable);
    void initialise(const Variable& variable);
    Image initial_image(const Variable& variable);
    void draw(Image& image, std::size_t position, const Expression& expression);

    const Source& source_;
    const Function& kernel_;
    Objects& objects_;
    Entry& entry_;
    ir::Builder builder_;
    Numbers numbers_;
    Pointers pointers_{numbers_, objects_};
    Memory memory_{numbers_, pointers_, objects_};

    Frame* frame_ = nullptr;
    Assignment* assignment_ = nullptr;
    Nest statements_ = statement_nest, expressions_ = expression_nest, loops_ = loop_nest;
    std::unordered_map<const Function*, Jumps> jumps_;
    std::unordered_map<const Variable*, std::size_t> statics_;  // The objects that are not private.

    /// The private objects that have been made for each variable or expression.
    std::unordered_map<const void*, std::vector<std::size_t>> copies_;
};

}  // namespace fragpu::compiler::clc::lowering
