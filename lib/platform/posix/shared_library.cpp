#include "platform/shared_library.hpp"

#include <dlfcn.h>

namespace gk::platform {

void* shared_function(const char* library, const char* name) {
    void* const loaded = dlopen(library, RTLD_LAZY);
    return loaded == nullptr ? nullptr : dlsym(loaded, name);
}

}  // namespace gk::platform
