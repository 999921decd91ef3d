#pragma once

#include <string>
#include <vector>

namespace pincer {

// Gives up, for good, all but computing, the link to the pool and reading `fontDirs`.
// False if this system lacks some of the means; the others are applied all the same.
bool enterSandbox(const std::vector<std::string>& fontDirs);

}  // namespace pincer
