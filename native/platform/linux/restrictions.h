// The two halves of enterSandbox() on Linux. Each is false if the kernel lacks its mechanism.
#pragma once

#include <string>
#include <vector>

namespace pincer {

inline constexpr long kLandlockCreateRuleset = 444;

bool restrictFiles(const std::vector<std::string>& readableDirs);
bool restrictSystemCalls();

}  // namespace pincer
