#pragma once

#include <cstddef>
#include <unordered_set>
#include <vector>

#include "compiler/clc/general/log.hpp"
#include "compiler/clc/general/stops.hpp"

namespace fragpu::compiler::clc::general {

/// Makes code of an entry's accesses, prints and checks. An item that has failed runs on to its next stop,
/// which does no harm: a fetch stays inside its texture, and the host takes only prints from the log.
///
/// Each call takes an instruction of the entry, and what now stands for its operands.
class Effects {
public:
    Effects(WordBuilder& builder, Item& item, Log& log, const Variant& variant, const Stops& stops);

    /// A store, an atomic, a print or a check.
    void make(const ir::Instruction& old, const ir::Values& operands);

    /// Whether a load that has a place must stop there.
    ir::Value must_wait(const ir::Instruction& load, const ir::Values& operands);

    /// A load, after any such stop.
    ir::Value load(const ir::Instruction& load, const ir::Values& operands);

    /// Must come before the current block ends.
    void settle();

    ir::Value has_failed() { return builder_.opposite(builder_.load(is_sound_)); }

    /// Then, those of the first fault.
    ir::Value site() { return builder_.load(site_); }
    ir::Value offset_of_fault() { return builder_.load(offset_); }
    const Sites& sites() const { return sites_; }

private:
    /// The lowest and the highest address that this pass has written in one memory.
    struct Written {
        ir::VariableRef lowest, highest;
    };

    std::size_t memory_of(const Access& access) const { return variant_.objects[access.object].memory; }
    ir::Value address_of(const Access& access, ir::Value offset);

    void write(const ir::Instruction& old, const ir::Values& operands);
    void check_access(const ir::Instruction& old, const ir::Values& operands);
    void fail_unless(ir::Value holds, const ir::Instruction& old, ir::Value offset);

    WordBuilder& builder_;
    Item& item_;
    Log& log_;
    const Variant& variant_;
    const Stops& stops_;
    ir::VariableRef is_sound_;
    ir::VariableRef site_, offset_;  // Of the last check that was made while it was.
    ir::VariableRef polled_;         // The address of the last volatile load.
    std::vector<Written> written_;
    Sites sites_;
    std::unordered_set<ir::Value> checked_;  // Conditions, since the last settle().
};

}  // namespace fragpu::compiler::clc::general
