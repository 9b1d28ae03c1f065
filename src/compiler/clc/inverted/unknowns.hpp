// The atoms of one launch, what is known of them at each place in a kernel, and the bounds that follow.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "compiler/clc/inverted/form.hpp"
#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::clc::inverted {

/// The inequalities that hold somewhere, as a place in Unknowns.
using Context = std::size_t;
inline constexpr Context anywhere = 0;
inline constexpr Context nowhere = SIZE_MAX;  ///< They contradict each other.

/// What an atom stands for.
struct Unknown {
    /// Rounded down, by a positive constant.
    struct Quotient {
        Form dividend, divisor;
    };

    struct Choice {
        ir::Value condition;
        Form yes, no;
    };

    /// The least or the greatest of two forms.
    struct Extreme {
        std::array<Form, 2> sides;
        std::int64_t sign;  ///< 1 for a minimum, and -1 for a maximum.
    };

    ir::Range range{};
    std::vector<Form> limits{};  ///< None is negative, and each has this atom as its newest.

    ir::Value value = nullptr;  ///< The instruction that it equals, if any.
    ir::Value loop = nullptr;   ///< The loop whose turns it counts from 0, if any.
    std::optional<Quotient> quotient{};
    std::optional<Choice> choice{};
    std::optional<Extreme> extreme{};
};

/// Bounds come from eliminating atoms, the newest first, as Fourier and Motzkin did. They always hold, but
/// may not be the tightest.
class Unknowns {
public:
    Atom add(Unknown unknown);
    const Unknown& operator[](Atom atom) const { return atoms_[atom]; }
    Atom next() const { return atoms_.size(); }

    /// Equal divisions give one atom, so the remainder and the quotient add up to the dividend again.
    Form quotient(const Form& dividend, const Form& divisor);

    /// Adds that a form is not negative.
    Context assume(Context context, const Form& form);

    // The context is not `nowhere`.
    std::int64_t most(const Form& form, Context context);
    std::int64_t least(const Form& form, Context context) { return -most(form * -1, context); }
    ir::Range bounds(const Form& form, Context context) {
        return {least(form, context), most(form, context)};
    }

    /// Throws Declined once a launch has taken more steps than it could repay.
    void count_step();

private:
    struct Fact {
        Form form;
        Context earlier;
    };

    /// The inequalities that stop an atom from rising, or from falling, other than its range.
    std::vector<const Form*> limits_on(Atom atom, bool rises, Context context) const;
    std::int64_t search(const Form& form, Context context, int& tries);
    Context assume(Context context, const Form& form, int& tries);

    std::deque<Unknown> atoms_;
    std::vector<Atom> quotients_;
    std::deque<Fact> facts_;  // A context is one more than the place of its last.
    std::size_t steps_ = 0;
};

constexpr ir::Range hull(ir::Range a, ir::Range b) {
    return {a.least < b.least ? a.least : b.least, a.most > b.most ? a.most : b.most};
}

constexpr bool is_within(ir::Range inner, ir::Range outer) {
    return inner.least >= outer.least && inner.most <= outer.most;
}

}  // namespace fragpu::compiler::clc::inverted
