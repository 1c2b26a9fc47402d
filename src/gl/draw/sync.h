#pragma once

#include <memory>

namespace rastrum::gl {

class Context;

// A fence, which is always signalled.
struct Sync {};

// Null if the GLsync is not a sync object.
std::shared_ptr<Sync> find_sync(const Context& context, const void* handle);

}  // namespace rastrum::gl
