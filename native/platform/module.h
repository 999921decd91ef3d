#pragma once

namespace pincer {

// Node unloads an addon with the thread that loaded it, while the pool may still serve others. This prevents that.
void keepModuleLoaded();

}  // namespace pincer
