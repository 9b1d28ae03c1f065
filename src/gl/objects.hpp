#pragma once

#include <cstdint>
#include <mutex>
#include <set>
#include <utility>

#include "gl/functions.hpp"

namespace fragpu::gl {

class Handle;

/// Every GL object that fragpu has in one context. A Handle can be dropped on any thread, with or
/// without the context, because its object is only deleted by the next collect().
class Objects {
public:
    enum class Kind { texture, framebuffer, buffer, vertex_array, query, sampler, shader, program, fence };

    /// Takes charge of an object that was just made.
    Handle own(Kind kind, std::uintptr_t name);

    /// Makes any kind of object but a shader, a program or a fence.
    Handle create(const Functions& gl, Kind kind);

    /// How many objects there have ever been.
    std::size_t created() const { return created_; }

    bool has_garbage() const;

    /// Deletes the objects whose handles are gone.
    void collect(const Functions& gl);

    /// Deletes all objects, whether or not they have handles.
    void delete_all(const Functions& gl);

private:
    friend Handle;
    using Entry = std::pair<Kind, std::uintptr_t>;

    void retire(Entry entry) noexcept;

    mutable std::mutex mutex_;
    std::set<Entry> live_;
    std::set<Entry> garbage_;
    std::size_t created_ = 0;
};

/// Owns one GL object. It must not outlive its Objects.
class Handle {
public:
    Handle() = default;
    Handle(Handle&& other) noexcept
        : objects_(std::exchange(other.objects_, nullptr)), entry_(std::move(other.entry_)) {}
    Handle& operator=(Handle other) noexcept {
        std::swap(objects_, other.objects_);
        std::swap(entry_, other.entry_);
        return *this;
    }
    ~Handle() {
        if (objects_ != nullptr) objects_->retire(entry_);
    }

    explicit operator bool() const { return objects_ != nullptr; }
    GLuint name() const { return static_cast<GLuint>(entry_.second); }
    GLsync fence() const;

private:
    friend Objects;
    Handle(Objects& objects, Objects::Entry entry) : objects_(&objects), entry_(entry) {}

    Objects* objects_ = nullptr;
    Objects::Entry entry_{};
};

}  // namespace fragpu::gl
