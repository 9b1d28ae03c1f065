#include "gl/timestamp.hpp"

#include "gl/driver.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

/// A clock of few bits can start again between two readings. One of 64 never does, but a software device's
/// can step back a little between its threads.
GLuint64 nanoseconds_between(GLuint64 start, GLuint64 end, int bits) {
    if (end >= start) return end - start;
    return bits < 64 ? end + (GLuint64{1} << bits) - start : 0;
}

}  // namespace

Timestamp::Timestamp(Driver& driver) {
    if (driver.capabilities.timestamp_bits == 0) {
        fail(Errc::unsupported,
             "this driver has no timestamps, which on GL ES come with EXT_disjoint_timer_query; "
             "time the work on the host, between two calls of finish()");
    }
    query_ = driver.create(Objects::Kind::query);
    renew(driver);
}

void Timestamp::renew(const Driver& driver) {
    driver.gl.QueryCounter(query_.name(), GL_TIMESTAMP);
    // A software device works tile by tile, so a stamp must not share a submission with later work.
    if (driver.capabilities.info.software) driver.gl.Flush();
}

std::chrono::duration<double> Timestamp::since(const Timestamp& start, const Driver& driver) const {
    const GLuint64 first = start.nanoseconds(driver);
    const GLuint64 last = nanoseconds(driver);
    return std::chrono::duration<GLuint64, std::nano>(
        nanoseconds_between(first, last, driver.capabilities.timestamp_bits));
}

std::chrono::duration<double> Timestamp::age(const Driver& driver) const {
    const GLuint64 then = nanoseconds(driver);
    GLint64 now = 0;
    driver.gl.GetInteger64v(GL_TIMESTAMP, &now);
    return std::chrono::duration<GLuint64, std::nano>(
        nanoseconds_between(then, static_cast<GLuint64>(now), driver.capabilities.timestamp_bits));
}

GLuint64 Timestamp::nanoseconds(const Driver& driver) const {
    GLuint64 time = 0;
    driver.gl.GetQueryObjectui64v(query_.name(), GL_QUERY_RESULT, &time);
    return time;
}

}  // namespace fragpu::gl
