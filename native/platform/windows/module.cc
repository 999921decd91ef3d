#include "platform/module.h"

#include "platform/windows/win32.h"

namespace pincer {

void keepModuleLoaded() {
  HMODULE module;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     reinterpret_cast<LPCWSTR>(&keepModuleLoaded), &module);
}

}  // namespace pincer
