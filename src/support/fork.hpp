// What a child of fork() may do. It gets a copy of a running driver, but not the driver's threads, so a call
// would wait for ever; and it shares the driver's connections, so even releasing an object harms the parent.
#pragma once

namespace fragpu {

enum class DriverKind { gl, opencl };

/// Call it before the first use of such a driver. Throws as refuse_if_inherited() does.
void note_start_of(DriverKind kind);

/// Call it once a GL driver is running. Mesa's exit handler joins its threads, so in a child it crashes or
/// hangs, and a handler cannot be taken off the list. So a child's exit ends just before it. Test:
/// hosts.fork.
void keep_forked_exits_from_the_driver();

/// Whether the driver was started by a process that this one was forked from. If so, destructors must leave
/// it alone, and take no lock that another of the parent's threads could have held.
bool is_inherited(DriverKind kind) noexcept;

/// Throws Errc::no_context if it was.
void refuse_if_inherited(DriverKind kind);

/// Has every later child of fork() call `handler` first. Returns whether the system can fork.
bool call_in_forked_child(void (*handler)());

}  // namespace fragpu
