#pragma once

#include <string>
#include <vector>

namespace pincer {

// Closes what the process inherited above `lastKept`, and makes it end with its host, even in mid-page.
void detachFromHost(int lastKept);

// Gives up, for good, all but computing, the pool's socket and reading `fontDirs`.
// False if this system lacks some of the means; the others are applied all the same.
bool enterSandbox(const std::vector<std::string>& fontDirs);

inline constexpr long kLandlockCreateRuleset = 444;

// The two halves of enterSandbox() on Linux.
bool restrictFiles(const std::vector<std::string>& readableDirs);
bool restrictSystemCalls();

}  // namespace pincer
