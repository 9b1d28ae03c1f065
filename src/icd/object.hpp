// The objects that a program holds by their handles.
//
// The loader reads the dispatch table through a handle before the platform sees it. So a handle is not its
// object's address, but that of a cell that is never freed, and a released one is refused like any other.
#pragma once

#include <memory>
#include <typeinfo>

#include "icd/api.hpp"

namespace fragpu::icd {

/// What every handle points to.
struct Cell {
    const cl_icd_dispatch* table;
};

/// It lives while the program has a reference to it, or another object or a command needs it. Its handle is
/// valid for as long.
class AnyObject {
public:
    AnyObject() = default;
    AnyObject(const AnyObject&) = delete;
    AnyObject& operator=(const AnyObject&) = delete;
    virtual ~AnyObject();

    /// Gives the object a handle, and the program one reference.
    static void publish(const std::shared_ptr<AnyObject>& object);

    /// Null unless the handle is that of a live object of this type. Nothing is read through it.
    static std::shared_ptr<AnyObject> find(const void* handle, const std::type_info& type);

    void retain();
    /// Returns false if the program had no reference. The caller holds the object.
    bool release();
    cl_uint references() const;

protected:
    Cell* cell() const { return cell_; }

private:
    Cell* cell_ = nullptr;
};

/// `Invalid` is the code for a handle that is not one of these.
template <class HandleType, cl_int Invalid>
struct Object : AnyObject {
    using Handle = HandleType;
    static constexpr cl_int invalid = Invalid;

    Handle handle() const { return reinterpret_cast<Handle>(cell()); }
};

template <class T>
typename T::Handle publish(const std::shared_ptr<T>& object) {
    AnyObject::publish(object);
    return object->handle();
}

template <class T>
std::shared_ptr<T> find(typename T::Handle handle, cl_int otherwise = T::invalid) {
    std::shared_ptr<T> object = std::static_pointer_cast<T>(AnyObject::find(handle, typeid(T)));
    require(object != nullptr, otherwise);
    return object;
}

template <class T>
void retain_object(typename T::Handle handle) {
    find<T>(handle)->retain();
}

template <class T>
void release_object(typename T::Handle handle) {
    require(find<T>(handle)->release(), T::invalid);
}

}  // namespace fragpu::icd
