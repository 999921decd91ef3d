#include "platform/module.h"

#include <dlfcn.h>

namespace pincer {

void keepModuleLoaded() {
  Dl_info module{};
  if (dladdr(reinterpret_cast<void*>(&keepModuleLoaded), &module)) dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
}

}  // namespace pincer
