#include "icd/object.hpp"

#include <cstddef>
#include <deque>
#include <mutex>
#include <unordered_map>

#include "icd/dispatch.hpp"
#include "icd/spin.hpp"

namespace fragpu::icd {
namespace {

/// No object is destroyed under its mutex.
struct Registry {
    struct Record {
        const std::type_info* type;
        std::weak_ptr<AnyObject> object;
        std::shared_ptr<AnyObject> held;  // While the program has references.
        cl_uint references;
    };

    /// A released handle stands for no other object until so many more have been released.
    static constexpr std::size_t resting_cells = 1 << 16;

    std::mutex mutex;
    std::unordered_map<const void*, Record> records;
    std::deque<Cell> cells;
    std::deque<Cell*> released;  // Oldest first.

    Cell* take_cell() {
        if (released.size() <= resting_cells) return &cells.emplace_back(Cell{&dispatch_table()});
        Cell* const cell = released.front();
        released.pop_front();
        return cell;
    }
};

/// Never destroyed, since a program's static objects release their handles.
Registry& registry() {
    static auto& all = *new Registry;
    return all;
}

}  // namespace

AnyObject::~AnyObject() {
    if (cell_ == nullptr) return;
    const auto lock = lock_of(registry().mutex);
    registry().records.erase(cell_);
    try {
        registry().released.push_back(cell_);
    } catch (const std::bad_alloc&) {
        // The cell is not used again.
    }
}

void AnyObject::publish(const std::shared_ptr<AnyObject>& object) {
    AnyObject& made = *object;
    const auto lock = lock_of(registry().mutex);
    made.cell_ = registry().take_cell();
    registry().records.emplace(made.cell_, Registry::Record{&typeid(made), object, object, 1});
}

std::shared_ptr<AnyObject> AnyObject::find(const void* handle, const std::type_info& type) {
    const auto lock = lock_of(registry().mutex);
    const auto found = registry().records.find(handle);
    if (found == registry().records.end() || *found->second.type != type) return nullptr;
    return found->second.object.lock();
}

void AnyObject::retain() {
    const auto lock = lock_of(registry().mutex);
    Registry::Record& record = registry().records.at(cell_);
    if (record.references++ == 0) record.held = record.object.lock();
}

bool AnyObject::release() {
    const auto lock = lock_of(registry().mutex);
    Registry::Record& record = registry().records.at(cell_);
    if (record.references == 0) return false;
    if (--record.references == 0) record.held.reset();
    return true;
}

cl_uint AnyObject::references() const {
    const auto lock = lock_of(registry().mutex);
    return registry().records.at(cell_).references;
}

}  // namespace fragpu::icd
