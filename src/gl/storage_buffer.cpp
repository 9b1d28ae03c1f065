#include "gl/storage_buffer.hpp"

#include "support/fail.hpp"

namespace fragpu::gl {

StorageBuffer::StorageBuffer(Driver& driver, std::size_t bytes)
    : buffer_(driver.create(Objects::Kind::buffer)), bytes_(bytes) {
    const Functions& gl = driver.gl;
    const auto size = static_cast<GLsizeiptr>(bytes);
    driver.check_deferred();
    bind_for_transfer(driver, GL_SHADER_STORAGE_BUFFER);
    // A driver may move a buffer that could be mapped to the host's memory.
    if (driver.capabilities.persistent_mapping && !driver.capabilities.info.software) {
        gl.BufferStorage(GL_SHADER_STORAGE_BUFFER, size, nullptr, GL_DYNAMIC_STORAGE_BIT);
    } else {
        gl.BufferData(GL_SHADER_STORAGE_BUFFER, size, nullptr, GL_DYNAMIC_COPY);
    }
    driver.check_reset();
    driver.check_errors(concat("allocating ", bytes, " bytes"));
}

void StorageBuffer::bind_range(Driver& driver, GLuint unit, std::size_t first, std::size_t count) const {
    if (driver.host_state != nullptr) driver.host_state->save_storage_unit(unit);
    driver.gl.BindBufferRange(GL_SHADER_STORAGE_BUFFER, unit, buffer_.name(), static_cast<GLintptr>(first),
                              static_cast<GLsizeiptr>(count));
}

void StorageBuffer::bind_image(Driver& driver, GLuint unit) const {
    if (!image_) {
        GLuint name = 0;
        driver.gl.CreateTextures(GL_TEXTURE_BUFFER, 1, &name);
        image_ = driver.objects.own(Objects::Kind::texture, name);
        driver.gl.TextureBuffer(name, GL_R32UI, buffer_.name());
    }
    if (driver.host_state != nullptr) driver.host_state->save_image_unit(unit);
    driver.gl.BindImageTexture(unit, image_.name(), 0, GL_FALSE, 0, GL_READ_ONLY, GL_R32UI);
}

bool StorageBuffer::is_busy(const Driver& driver, bool is_written) const {
    return (is_written ? last_use_ : last_store_) == driver.storage().shader_barriers;
}

void StorageBuffer::note_shader(const Driver& driver, bool is_written) const {
    last_use_ = driver.storage().shader_barriers;
    if (!is_written) return;
    last_store_ = last_use_;
    last_store_to_transfer_ = driver.storage().transfer_barriers;
}

void StorageBuffer::bind_for_transfer(Driver& driver, GLenum target) const {
    if (driver.host_state != nullptr) driver.host_state->save_buffer_targets();
    driver.gl.BindBuffer(target, name_for_transfer(driver));
}

GLuint StorageBuffer::name_for_transfer(Driver& driver) const {
    StorageState& state = driver.storage();
    if (last_store_to_transfer_ == state.transfer_barriers) {
        driver.gl.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT);
        ++state.transfer_barriers;
    }
    last_use_ = state.shader_barriers;
    return buffer_.name();
}

}  // namespace fragpu::gl
