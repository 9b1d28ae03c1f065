#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/clc/inverted/inversion.hpp"
#include "compiler/ir/builder.hpp"

namespace fragpu::compiler::clc::inverted {

/// Writes forms as IR, for one unit of a sweep's element. All its values are i32. It spells an index in terms
/// of the element's own wherever it can, since that is what schedules look for.
class Indexer {
public:
    using Numbers = std::function<ir::Value(const Form&)>;
    using Values = std::function<ir::Value(ir::Value)>;

    /// `numbers` gives those that depend on the launch, which are forms of its dials, and `values` what
    /// stands for an instruction of the outline.
    Indexer(ir::Builder& builder, const Trace& trace, Numbers numbers, Values values)
        : builder_(builder),
          unknowns_(trace.unknowns),
          dials_(trace.dials),
          numbers_(std::move(numbers)),
          values_(std::move(values)) {}

    struct Owner {
        ir::Value exists;  ///< If not, the unit is not stored, and the ids and turns are of no item.
        ir::Value part;    ///< Which of its cluster's units it is.
    };

    /// Works out the ids and turns that store a unit of the element at `index`. If that `is_interior`,
    /// it is taken to lie between the lattice's first place and its last.
    Owner find_owner(const Sweep& sweep, ir::Value index, std::int64_t unit, bool is_interior);

    ir::Value value(Form form);

    /// From here on, the form is that value.
    void name(Form form, ir::Value value) { names_.push_back({std::move(form), value}); }

    /// From here on, the atom stands for a form of others.
    void replace(Atom atom, Form form) { replaced_.emplace_back(atom, std::move(form)); }

    /// Drops the names that depend on a loop's turn.
    void forget(ir::Value loop);

private:
    struct Name {
        Form form;
        ir::Value value;  // Null for a remainder that is yet to be worked out.
    };

    /// A number that is not negative, and the most that it can be.
    struct Part {
        ir::Value value;
        std::int64_t most;
    };

    std::vector<Part> digits_of(Part number, std::vector<Form> strides);
    void undo(const Join& join);
    void require(const Digit& digit, ir::Range possible);

    std::optional<Name> longest_name_in(const Form& form) const;
    ir::Value atom(Atom atom);
    ir::Value constant(const Form& form);
    ir::Value divided(ir::Op op, ir::Value value, const Form& by);

    ir::Builder& builder_;
    const Unknowns& unknowns_;
    Atom dials_;
    Numbers numbers_;
    Values values_;
    std::vector<Name> names_;
    std::vector<std::pair<Atom, Form>> replaced_;
    ir::Value exists_ = nullptr;
};

}  // namespace fragpu::compiler::clc::inverted
