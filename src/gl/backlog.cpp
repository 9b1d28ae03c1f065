#include "gl/backlog.hpp"

#include <utility>

#include "gl/driver.hpp"

namespace fragpu::gl {

void Backlog::add(Driver& driver, std::size_t bytes) {
    // In a browser no fence is passed until the page has yielded, and the browser bounds its own queue.
    if (driver.capabilities.webgl) return;
    bytes_ += bytes;
    if (bytes_ < batch_bytes) return;
    bytes_ = 0;
    if (const std::optional<Fence> earlier = std::exchange(last_batch_, Fence(driver))) earlier->wait(driver);
}

}  // namespace fragpu::gl
