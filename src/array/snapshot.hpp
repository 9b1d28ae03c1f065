#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "core/array.hpp"

namespace fragpu::detail {

/// An array's values as they were when expressions took them. All expressions share one, so that an array can
/// tell when only they hold its texture.
class Snapshot {
public:
    /// Makes the old values from those that the texture has now.
    using Undo = std::function<ArrayData(const ArrayData&)>;

    explicit Snapshot(const ArrayState& array) : values_(array.device, array.data) {}

    /// The one that expressions have of the array's present values, if they have one.
    static std::shared_ptr<Snapshot> held_of(const ArrayState& array) {
        std::shared_ptr<Snapshot> held = array.snapshot.lock();
        return held && !held->undo_ && held->values_.data.texture == array.data.texture ? held : nullptr;
    }

    static std::shared_ptr<Snapshot> of(const ArrayState& array) {
        if (std::shared_ptr<Snapshot> held = held_of(array)) return held;
        auto made = std::make_shared<Snapshot>(array);
        array.snapshot = made;
        return made;
    }

    /// Lets the array be changed in place. Most expressions are gone before they would need the old values.
    void fall_back_on(Undo undo) noexcept { undo_ = std::move(undo); }

    std::size_t size() const { return values_.data.shape.size(); }

    /// Whoever calls this has a Device::Call.
    const ArrayData& values() {
        if (undo_) values_.data = undo_(values_.data);
        undo_ = nullptr;
        return values_.data;
    }

private:
    ArrayState values_;
    Undo undo_;
};

}  // namespace fragpu::detail
